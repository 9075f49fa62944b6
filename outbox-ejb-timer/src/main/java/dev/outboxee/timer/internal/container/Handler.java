package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.AllBeans;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A handler method of a CDI bean.
 *
 * @param view the bean type to call it through, which for an EJB may be a business interface
 */
record Handler(HandlerMethod method, Bean<?> bean, Class<?> view, Method callable) {
    static Handler of(Bean<?> bean, Method method) {
        HandlerMethod checked = HandlerMethod.of(method);
        Method callable = callable(bean, method)
                .orElseThrow(() -> new OutboxException("@OutboxHandler method " + checked
                        + " is in none of its bean's types; make it public, and declare it in the EJB's local view"));
        callable.setAccessible(true);
        Class<?> view =
                bean.getTypes().contains(bean.getBeanClass()) ? bean.getBeanClass() : callable.getDeclaringClass();
        return new Handler(checked, bean, view, callable);
    }

    boolean isReplaced(BeanManager beans) {
        return AllBeans.isReplaced(
                bean, beans.getBeans(view, bean.getQualifiers().toArray(Annotation[]::new)));
    }

    /** Calls it with the request context active, and with its own module's class loader. */
    HandlerMethod.Invoker invoker(BeanManager beans) {
        // A controller remembers whether it activated the context, so threads cannot share one. Making one is slow.
        ThreadLocal<RequestContextController> requests = ThreadLocal.withInitial(() ->
                beans.createInstance().select(RequestContextController.class).get());
        return arguments -> {
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            ClassLoader own = bean.getBeanClass().getClassLoader();
            CreationalContext<?> dependents = beans.createCreationalContext(bean);
            RequestContextController request = requests.get();
            // A server's own loader for the thread may see more than the application's does.
            thread.setContextClassLoader(own.equals(Handler.class.getClassLoader()) ? before : own);
            request.activate();
            try {
                return callable.invoke(beans.getReference(bean, view, dependents), arguments);
            } finally {
                try {
                    dependents.release();
                } finally {
                    request.deactivate();
                    thread.setContextClassLoader(before);
                }
            }
        };
    }

    @Override
    public String toString() {
        return bean.getBeanClass().getName() + "." + callable.getName();
    }

    private static Optional<Method> callable(Bean<?> bean, Method method) {
        if (bean.getTypes().contains(bean.getBeanClass())) {
            return Optional.of(method);
        }
        return bean.getTypes().stream()
                .flatMap(type -> type instanceof Class<?> view ? Arrays.stream(view.getMethods()) : Stream.empty())
                .filter(other -> other.getName().equals(method.getName())
                        && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()))
                .findFirst();
    }
}
