package dev.outboxee.jpa.internal.capture;

import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.spi.Tracing;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Builds the application's one store from its settings, and the persistence unit once the database is there. */
@ApplicationScoped
public class Storage {

    /** What capture works with. */
    record Parts(String dataSourceName, DataSource source, JdbcStore store, Encoder encoder, Tracing tracing) {}

    @Inject
    Instance<Subscriber> subscribers;

    @Inject
    Instance<Tracing> tracing;

    private final Jsonb json = EventJson.create();
    private @Nullable Parts parts;
    private volatile @Nullable EntityManagerFactory entities;

    /** Checks the settings and finds the data source, without a connection. */
    synchronized Parts parts() {
        if (parts == null) {
            Config config = ConfigProvider.getConfig();
            Settings settings = new Settings(key -> config.getOptionalValue(key, String.class));
            String name = DataSources.name(settings, Thread.currentThread().getContextClassLoader());
            DataSource source = DataSources.lookUp(name);
            List<Subscriber.Subscription> subscriptions = subscribers.stream()
                    .flatMap(subscriber -> subscriber.subscriptions().stream())
                    .toList();
            parts = new Parts(
                    name,
                    source,
                    new JdbcStore(source, settings, subscriptions, UnaryOperator.identity()),
                    new Encoder(json, settings),
                    tracing.stream().findFirst().orElse(Tracing.NONE));
        }
        return parts;
    }

    @Produces
    Store store() {
        return parts().store();
    }

    /** The unit, or null until {@link #open} has succeeded. */
    @Nullable
    EntityManagerFactory entities() {
        return entities;
    }

    /** Runs outside the caller's transaction, where DDL would commit it or be rolled back with it. */
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public EntityManagerFactory open() {
        Parts ready = parts();
        ready.store().open();
        synchronized (json) {
            EntityManagerFactory factory = entities;
            if (factory == null) {
                factory = new EventUnit(ready.source(), ready.store().eventTable()).start();
                try {
                    // The provider connects on first use, which must not be inside a business transaction.
                    factory.createEntityManager().close();
                } catch (RuntimeException e) {
                    factory.close();
                    throw e;
                }
                entities = factory;
            }
            return factory;
        }
    }

    @PreDestroy
    void close() {
        EntityManagerFactory factory = entities;
        if (factory != null) {
            factory.close();
        }
    }
}
