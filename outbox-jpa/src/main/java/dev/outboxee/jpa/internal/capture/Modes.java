package dev.outboxee.jpa.internal.capture;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.ModeRule;
import dev.outboxee.spi.Settings;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Each topic's current rule: an operator's if there is one, and otherwise the setting's. */
public final class Modes {
    private static final long FRESH = TimeUnit.SECONDS.toNanos(1);

    private record Configured(ModeRule rule, String text, long readAt) {}

    private final Settings settings;
    private final JdbcStore store;
    private final Map<String, Configured> configured = new ConcurrentHashMap<>();

    public Modes(Settings settings, JdbcStore store) {
        this.settings = settings;
        this.store = store;
    }

    /** The modes as one transaction sees them. */
    public final class Pinned {
        private final Map<String, ModeRule> rules = new HashMap<>(2);
        private final int keylessBucket = ThreadLocalRandom.current().nextInt(ModeRule.BUCKETS);

        public ModeRule.Mode of(Encoder encoder, Object event) {
            EventType type = encoder.type(event);
            ModeRule rule = rules.computeIfAbsent(type.topic, Modes.this::current);
            return rule == ModeRule.ON ? ModeRule.Mode.ON : rule.of(type.tenant(event), type.key(event), keylessBucket);
        }
    }

    public Pinned pin() {
        return new Pinned();
    }

    private ModeRule current(String topic) {
        ModeRule set = store.mode(topic);
        if (set != null) {
            return set;
        }
        Configured known = configured.get(topic);
        if (known == null || System.nanoTime() - known.readAt() > FRESH) {
            known = read(topic, known);
            configured.put(topic, known);
        }
        return known.rule();
    }

    /** A typo in a running application's configuration must not fail its transactions. */
    private Configured read(String topic, @Nullable Configured before) {
        String setting = "topic." + topic + ".mode";
        String text = settings.text(setting).orElse("");
        ModeRule rule = before == null ? ModeRule.ON : before.rule();
        try {
            if (before == null || !text.equals(before.text())) {
                rule = text.isEmpty() ? ModeRule.ON : ModeRule.parse(settings.key(setting), text);
            }
        } catch (OutboxException e) {
            if (before == null) {
                throw e;
            }
            System.getLogger("dev.outboxee")
                    .log(Level.ERROR, e.getMessage() + ". The topic keeps the mode that it had");
        }
        return new Configured(rule, text, System.nanoTime());
    }
}
