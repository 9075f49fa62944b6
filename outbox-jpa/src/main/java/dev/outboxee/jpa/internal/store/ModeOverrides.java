package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.ModeRule;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The modes that operators have set, and this node's copy of them. */
final class ModeOverrides {
    private volatile Map<String, ModeRule> rules = Map.of();

    @Nullable
    ModeRule of(String topic) {
        return rules.get(topic);
    }

    synchronized Map<String, String> load(Session session) throws SQLException {
        Map<String, String> stored = session.call("modes").map(row -> row.text(1), row -> row.text(2));
        rules = stored.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, mode -> ModeRule.parse("A stored mode", mode.getValue())));
        return new TreeMap<>(stored);
    }

    void set(Operator operator, String topic, String mode, String reason) {
        Text.name("The topic", topic, Text.MAX_TOPIC);
        String rule = mode.strip().equalsIgnoreCase("configured") ? null : mode.strip();
        if (rule != null) {
            ModeRule.parse("The mode", rule);
        }
        Audit audit = operator.audit("mode", reason);
        operator.database().transaction(session -> {
            session.call("await-upkeep").run();
            if (Objects.equals(
                    session.call("modes")
                            .map(row -> row.text(1), row -> row.text(2))
                            .get(topic),
                    rule)) {
                return false;
            }
            session.call("clear-mode").with("topic", topic).run();
            if (rule != null) {
                session.call("add-mode").with("topic", topic).with("mode", rule).run();
            }
            audit.write(session, null, topic + ": " + mode.strip());
            return true;
        });
        operator.database().direct(this::load);
    }
}
