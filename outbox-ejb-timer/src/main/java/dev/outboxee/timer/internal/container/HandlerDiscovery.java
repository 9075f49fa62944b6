package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects the handler methods as beans are discovered, and fails the deployment on misuse. */
public class HandlerDiscovery implements Extension {
    private final List<Handler> handlers = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final ConnectionUsers connectionUsers = new ConnectionUsers();

    /** Some servers discover beans on several threads. */
    synchronized void collect(@Observes ProcessManagedBean<?> event) {
        connectionUsers.inspect(event);
        for (Method method : annotatedMethods(event.getBean().getBeanClass())) {
            try {
                handlers.add(Handler.of(event.getBean(), method));
            } catch (OutboxException e) {
                problems.add(e.getMessage());
            }
        }
    }

    synchronized void validate(@Observes AfterDeploymentValidation event, BeanManager beans) {
        // An alternative that replaces a bean replaces its handlers too.
        handlers.removeIf(handler -> handler.isReplaced(beans));
        Map<String, Handler> seen = new HashMap<>();
        for (Handler handler : handlers) {
            Handler other = seen.putIfAbsent(handler.destination() + " " + handler.topic(), handler);
            if (other != null) {
                problems.add("@OutboxHandler(\"" + handler.destination() + "\") is on both " + other + " and " + handler
                        + " for the topic " + handler.topic() + "; give them different names, or remove one");
            }
        }
        if (!problems.isEmpty()) {
            event.addDeploymentProblem(new OutboxException(String.join("\n", problems)));
        }
    }

    synchronized List<Handler> handlers() {
        return List.copyOf(handlers);
    }

    synchronized boolean usesConnections(Handler handler, BeanManager beans) {
        return connectionUsers.reaches(handler.bean(), beans);
    }

    /** Own and inherited methods. Where a method is overridden, the lowest annotation counts. */
    private static Collection<Method> annotatedMethods(Class<?> type) {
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
}
