package dev.outboxee.timer.internal.telemetry;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;

/** Adds the health check where the server has MicroProfile Health. As an ordinary bean, it would fail to load elsewhere. */
public class OptionalApis implements Extension {
    static boolean has(String className) {
        try {
            Class.forName(className, false, OptionalApis.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    void add(@Observes BeforeBeanDiscovery event) {
        if (has("org.eclipse.microprofile.health.Readiness")) {
            event.addAnnotatedType(BacklogCheck.class, "outbox-health").add(ApplicationScoped.Literal.INSTANCE);
        }
    }
}
