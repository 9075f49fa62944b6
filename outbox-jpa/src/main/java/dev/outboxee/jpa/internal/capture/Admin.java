package dev.outboxee.jpa.internal.capture;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxAdmin;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the injectable {@link OutboxAdmin}, each of whose calls steps out of the caller's transaction. */
@ApplicationScoped
public class Admin {
    @Inject
    Storage storage;

    /** This bean, with its interceptor. */
    @Inject
    Admin self;

    @Produces
    @ApplicationScoped
    OutboxAdmin admin() {
        return proxy(UnaryOperator.identity());
    }

    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public @Nullable Object outside(UnaryOperator<OutboxAdmin> view, Method method, Object @Nullable [] arguments)
            throws ReflectiveOperationException {
        return method.invoke(view.apply(storage.parts().store().admin()), arguments);
    }

    private OutboxAdmin proxy(UnaryOperator<OutboxAdmin> view) {
        Object identity = new Object();
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(identity, arguments);
            }
            if (method.getName().equals("as")) {
                return proxy(admin -> admin.as((String) arguments[0]));
            }
            try {
                return self.outside(view, method, arguments);
            } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        };
        return (OutboxAdmin) java.lang.reflect.Proxy.newProxyInstance(
                OutboxAdmin.class.getClassLoader(), new Class<?>[] {OutboxAdmin.class}, handler);
    }
}
