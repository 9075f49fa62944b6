package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The registry, on the destinations' rows. A retired one keeps its row and its tenant, without settings. */
final class Registrations implements Registry {
    private record Stored(
            String name,
            @Nullable String tenant,
            int revision,
            boolean paused,
            @Nullable String ciphertext) {
        static Stored read(Row row) throws SQLException {
            return new Stored(
                    row.text(1),
                    row.textOrNull(2),
                    row.integer(3),
                    Pauses.isOpenEnded(row.instantOrNull(4)),
                    row.textOrNull(5));
        }
    }

    private final Database database;
    private final Vault vault;
    private final Consumer<String> changed;

    Registrations(Database database, Vault vault, Consumer<String> changed) {
        this.database = database;
        this.vault = vault;
        this.changed = changed;
    }

    @Override
    public void save(String name, @Nullable String tenant, UnaryOperator<Map<String, String>> change) {
        database.direct(session -> stored(session, name).isEmpty()
                && session.call("add-destination").with("destination", name).insertIfAbsent());
        database.transaction(session -> {
            Locked lock = Locked.await(session, name);
            Stored before = stored(session, name).orElseThrow();
            // Deliveries for the earlier tenant may still be waiting, or about to commit.
            if (before.revision() > 0 && !Objects.equals(before.tenant(), tenant)) {
                throw new OutboxException(
                        "The name " + name + " is or was used with another tenant; choose a new name");
            }
            Map<String, String> settings =
                    change.apply(open(before).map(Entry::settings).orElse(Map.of()));
            lock.call("register")
                    .with("tenant", tenant)
                    .with("settings", vault.seal(name, settings))
                    .change(1);
            Set<String> topics = TopicPattern.parseAll("The topics of " + name, settings.getOrDefault("topics", ""));
            Routes.remove(
                    session,
                    name,
                    Routes.add(session, name, topics, Scope.of(tenant), Subscriber.Mode.DISPATCHED, false));
            return Lanes.releaseAll(lock);
        });
        changed.accept(name);
    }

    @Override
    public Optional<Entry> find(String name) {
        return database.direct(session -> stored(session, name)).flatMap(this::open);
    }

    @Override
    public List<Entry> list(@Nullable String tenant) {
        return database
                .direct(session ->
                        Scope.of(tenant).bind(session.call("registrations")).list(Stored::read))
                .stream()
                .flatMap(stored -> open(stored).stream())
                .toList();
    }

    private Optional<Entry> open(Stored stored) {
        return Optional.ofNullable(stored.ciphertext())
                .map(ciphertext -> new Entry(
                        stored.name(),
                        stored.tenant(),
                        stored.revision(),
                        stored.paused(),
                        vault.unseal(stored.name(), ciphertext)));
    }

    private static Optional<Stored> stored(Session session, String name) throws SQLException {
        return session.call("registration").with("destination", name).first(Stored::read);
    }
}
