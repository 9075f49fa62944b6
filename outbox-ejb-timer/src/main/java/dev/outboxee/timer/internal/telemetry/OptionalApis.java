package dev.outboxee.timer.internal.telemetry;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import java.util.Map;
import java.util.function.Supplier;

/** Adds the health check where the server has MicroProfile Health. As an ordinary bean, it would fail to load elsewhere. */
public class OptionalApis implements Extension {
    /** The check gets its figures through here: on Payara, a bean that an extension adds cannot inject the application's. */
    private volatile Supplier<Map<String, Long>> health = Map::of;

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

    Map<String, Long> health() {
        return health.get();
    }

    void health(Supplier<Map<String, Long>> figures) {
        health = figures;
    }
}
