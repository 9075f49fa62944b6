package dev.outboxee.jpa.internal.capture;

import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.AllBeans;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.spi.Tracing;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.BeanManager;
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
    record Parts(
            String dataSourceName, DataSource source, JdbcStore store, Encoder encoder, Modes modes, Tracing tracing) {}

    @Inject
    BeanManager beans;

    private final Jsonb json = EventJson.create();
    private @Nullable Parts parts;
    private volatile @Nullable EntityManagerFactory entities;

    /** Checks the settings and finds the data source, without a connection. */
    synchronized Parts parts() {
        if (parts == null) {
            Config config = ConfigProvider.getConfig();
            Settings settings = new Settings(key -> config.getOptionalValue(key, String.class));
            String name = DataSources.name(settings, AllBeans.loaders(beans));
            DataSource source = DataSources.lookUp(name);
            List<Subscriber.Subscription> subscriptions = AllBeans.of(beans, Subscriber.class).stream()
                    .flatMap(subscriber -> subscriber.subscriptions().stream())
                    .toList();
            JdbcStore store = new JdbcStore(source, settings, subscriptions, UnaryOperator.identity());
            parts = new Parts(
                    name,
                    source,
                    store,
                    new Encoder(json, settings),
                    new Modes(settings, store),
                    AllBeans.of(beans, Tracing.class).stream().findFirst().orElse(Tracing.NONE));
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
