package dev.outboxee.timer.internal.container;

import dev.outboxee.Delivery;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import dev.outboxee.OutboxHandler;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.Topics;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked {@link OutboxHandler} method.
 *
 * @param topics the current name of its event's topic, and then the former ones
 */
public record HandlerMethod(
        String destination,
        List<String> formerNames,
        List<String> topics,
        int version,
        Class<?> eventType,
        boolean awkward,
        Method method) {

    /** Calls a handler method on its instance. */
    public interface Invoker {
        @Nullable
        Object invoke(Object[] arguments) throws ReflectiveOperationException;
    }

    /** A method, and the means to call it. */
    public record Bound(HandlerMethod method, Invoker invoker, boolean transactional) {}

    /** Own and inherited methods. Where a method is overridden, the lowest annotation counts. */
    public static Collection<Method> annotatedIn(Class<?> type) {
        Map<String, Method> methods = new TreeMap<>();
        Stream.concat(
                        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods())),
                        Arrays.stream(type.getMethods()))
                .filter(method -> method.isAnnotationPresent(OutboxHandler.class) && !method.isBridge())
                .forEach(method ->
                        methods.putIfAbsent(method.getName() + Arrays.toString(method.getParameterTypes()), method));
        return methods.values();
    }

    public static HandlerMethod of(Method method) {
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

        List<String> formerNames =
                List.of(method.getAnnotation(OutboxHandler.class).formerly());
        formerNames.forEach(former -> Text.name("A former name of " + subject, former, Text.MAX_DESTINATION));
        return new HandlerMethod(
                name,
                formerNames,
                Topics.names(outbox),
                outbox.version(),
                event,
                new PayloadShape(subject, event).hasAwkwardRecord(),
                method);
    }

    String topic() {
        return topics.get(0);
    }

    Object[] arguments(Object event, Delivery delivery) {
        return method.getParameterCount() == 1
                ? new Object[] {event}
                : method.getParameterTypes()[0] == Delivery.class
                        ? new Object[] {delivery, event}
                        : new Object[] {event, delivery};
    }

    @Override
    public String toString() {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }
}
