package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.ProcessSessionBean;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Collects the handler methods as beans are discovered, and fails the deployment on misuse. */
public class HandlerDiscovery implements Extension {
    /** By name, since the class may not load on a server without EJB. */
    private static final String DISPATCHER = HandlerDiscovery.class.getPackageName() + ".Dispatcher";

    private boolean dispatcher;
    private final List<Handler> handlers = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final ConnectionUsers connectionUsers = new ConnectionUsers();

    /** Some servers discover beans on several threads. */
    synchronized void collect(@Observes ProcessManagedBean<?> event) {
        dispatcher |= event instanceof ProcessSessionBean<?>
                && event.getBean().getBeanClass().getName().equals(DISPATCHER);
        connectionUsers.inspect(event);
        for (Method method : HandlerMethod.annotatedIn(event.getBean().getBeanClass())) {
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
        problems.addAll(HandlerDestinations.clashes(
                handlers.stream().map(Handler::method).toList()));
        if (!dispatcher) {
            problems.add(
                    "The outbox's dispatcher would never start, because the server did not deploy it as an EJB. In an EAR, make"
                            + " outbox-ejb-timer an EJB module and do not put it in lib; on Open Liberty, add the feature enterpriseBeansLite-4.0");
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
}
