package dev.outboxee.timer.internal.container;

import static java.util.Objects.requireNonNull;

import dev.outboxee.Delivery;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import dev.outboxee.OutboxHandler;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.Topics;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked {@link OutboxHandler} method.
 *
 * @param view the bean type to call it through, which for an EJB may be a business interface
 */
record Handler(
        String destination,
        String topic,
        int version,
        Class<?> eventType,
        PayloadShape shape,
        Bean<?> bean,
        Class<?> view,
        Method method) {

    static Handler of(Bean<?> bean, Method method) {
        String subject = "@OutboxHandler method " + method.getDeclaringClass().getName() + "." + method.getName();
        String name = Text.name(
                "The name of " + subject,
                method.getAnnotation(OutboxHandler.class).value(),
                Text.MAX_DESTINATION);
        List<Class<?>> events = Arrays.stream(method.getParameterTypes())
                .filter(type -> type != Delivery.class)
                .toList();
        if (events.size() != 1
                || method.getParameterCount() > 2
                || !events.get(0).isAnnotationPresent(Outbox.class)) {
            throw new OutboxException(
                    subject
                            + " has the wrong parameters; give it one event whose class is marked @Outbox, and optionally a Delivery");
        }
        if (method.getReturnType() != void.class && method.getReturnType() != String.class) {
            throw new OutboxException(
                    subject + " returns " + method.getReturnType().getSimpleName()
                            + "; finish the work before returning, and return void, or a String to keep as the receipt");
        }
        if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) != 0) {
            throw new OutboxException(
                    subject + " is private or static, so it cannot be called through its bean; remove the modifier");
        }
        if (Stream.of(method, method.getDeclaringClass())
                .flatMap(place -> Arrays.stream(place.getAnnotations()))
                .anyMatch(mark -> mark.annotationType().getSimpleName().equals("Asynchronous"))) {
            throw new OutboxException(subject
                    + " is @Asynchronous, so it would count as delivered before it has run; remove the annotation");
        }
        Class<?> event = events.get(0);
        Outbox outbox = Topics.of(event);
        PayloadShape shape = new PayloadShape(subject, event);
        Method callable = callable(bean, method)
                .orElseThrow(() -> new OutboxException(subject
                        + " is in none of its bean's types; make it public, and declare it in the EJB's local view"));
        callable.setAccessible(true);
        Class<?> view =
                bean.getTypes().contains(bean.getBeanClass()) ? bean.getBeanClass() : callable.getDeclaringClass();
        return new Handler(name, outbox.value(), outbox.version(), event, shape, bean, view, callable);
    }

    boolean isReplaced(BeanManager beans) {
        Set<Bean<?>> candidates = beans.getBeans(view, bean.getQualifiers().toArray(Annotation[]::new));
        return !bean.isAlternative()
                && candidates.stream()
                        .anyMatch(other ->
                                other.isAlternative() && bean.getBeanClass().isAssignableFrom(other.getBeanClass()));
    }

    @Nullable
    String invoke(BeanManager beans, Object event, Delivery delivery) throws Throwable {
        Object[] arguments = method.getParameterCount() == 1
                ? new Object[] {event}
                : method.getParameterTypes()[0] == Delivery.class
                        ? new Object[] {delivery, event}
                        : new Object[] {event, delivery};
        CreationalContext<?> dependents = beans.createCreationalContext(bean);
        try {
            return (String) method.invoke(beans.getReference(bean, view, dependents), arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        } finally {
            dependents.release();
        }
    }

    @Override
    public String toString() {
        return bean.getBeanClass().getName() + "." + method.getName();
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
