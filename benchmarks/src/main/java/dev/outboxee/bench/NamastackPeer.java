package dev.outboxee.bench;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.bench.app.Sample;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import io.namastack.outbox.Outbox;
import io.namastack.outbox.annotation.OutboxHandler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.GenericApplicationContext;

/** Namastack Outbox on Spring Boot, at the best tuning that was found. */
final class NamastackPeer extends Peer {
    /** The application. */
    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    public static class App {}

    /** Its handler. */
    public static class Receiver {
        private final Consumer<Sample> handler;

        Receiver(Consumer<Sample> handler) {
            this.handler = handler;
        }

        @OutboxHandler
        public void handle(Sample sample) {
            handler.accept(sample);
        }
    }

    private final int pollMillis;

    NamastackPeer(SharedDatabase database, int pollMillis) {
        super(database, "outbox_record");
        this.pollMillis = pollMillis;
    }

    @Override
    public String name() {
        return "Namastack";
    }

    @Override
    Running start(DataSource pool, Consumer<Sample> handler) {
        ApplicationContextInitializer<GenericApplicationContext> beans = context -> {
            context.getBeanFactory().registerSingleton("dataSource", pool);
            context.registerBean(Receiver.class, () -> new Receiver(handler));
        };
        ConfigurableApplicationContext context = new SpringApplicationBuilder(App.class)
                .initializers(beans)
                .registerShutdownHook(false)
                .properties(
                        "spring.main.banner-mode=off",
                        "spring.main.web-application-type=none",
                        "logging.level.root=error",
                        "namastack.outbox.polling.batch-size=1000",
                        "namastack.outbox.polling.fixed.interval=" + pollMillis + "ms",
                        "namastack.outbox.processing.delete-completed-records=true",
                        "namastack.outbox.multicaster.enabled=false",
                        "namastack.outbox.processing.executor-core-pool-size=8",
                        "namastack.outbox.processing.executor-max-pool-size=8")
                .run();
        while (Queries.number(pool, "SELECT COUNT(*) FROM outbox_partition WHERE instance_id IS NOT NULL") == 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
        Outbox outbox = context.getBean(Outbox.class);
        return new Running() {
            @Override
            public void store(Sample sample) {
                outbox.schedule(sample, requireNonNullElse(sample.key(), "none-" + sample.number()));
            }

            @Override
            public void close() {
                context.close();
                Queries.execute(pool, "TRUNCATE TABLE outbox_partition, outbox_instance");
            }
        };
    }
}
