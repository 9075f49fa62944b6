package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Subscriber.Subscription;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** The store on a JDBC data source. It has nothing of the container in it. */
public final class JdbcStore implements Store {
    private static final Pattern PREFIX = Pattern.compile("[a-z][a-z0-9_]{0,39}");

    private final Database database;
    private final String prefix;
    private final boolean migrate;
    private final List<Subscription> subscriptions;
    private final UnaryOperator<Instant> clock;
    private final Map<String, Sweep> sweeps = new ConcurrentHashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private volatile boolean open;

    /**
     * Checks the settings, and does not touch the database.
     *
     * @param clock gives the store's time from the database's; the identity, except under a test's clock
     */
    public JdbcStore(
            DataSource source, Settings settings, List<Subscription> subscriptions, UnaryOperator<Instant> clock) {
        this.prefix =
                settings.text("table-prefix").orElse(Statements.DEFAULT_PREFIX).toLowerCase(Locale.ROOT);
        if (!PREFIX.matcher(prefix).matches()) {
            throw settings.refusal(
                    "table-prefix",
                    "is not a valid prefix; write an ASCII letter and up to 39 more letters, digits and underscores");
        }
        this.migrate =
                settings.choice("schema", "migrate", "migrate", "validate").equals("migrate");
        this.database = new Database(source, prefix);
        this.subscriptions = subscriptions;
        this.clock = clock;
    }

    public String eventTable() {
        return prefix + "event";
    }

    public boolean isOpen() {
        return open;
    }

    /** Takes no lock: start-up is safe to run twice at once, and a caller must not queue behind another's timeout. */
    @Override
    public void open() {
        if (!open) {
            Startup.run(database, migrate, subscriptions);
            open = true;
        }
    }

    /** Writes the deliveries of events whose rows were written through the same database transaction. */
    public void append(Connection connection, List<Fired> events) throws SQLException {
        Append.deliveries(database.session(connection), events);
    }

    /** Tells the listeners that the events have committed. */
    public void committed(List<Fired> events) {
        Set<String> topics = events.stream().map(Fired::topic).collect(Collectors.toSet());
        Instant firstDue = events.stream()
                .map(Fired::notBefore)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        listeners.forEach(listener -> listener.fired(topics, firstDue));
    }

    public OutboxAdmin admin() {
        open();
        return new DeadLetters(database, destination -> listeners.forEach(listener -> listener.released(destination)));
    }

    @Override
    public void listen(Listener listener) {
        listeners.add(listener);
    }

    @Override
    public List<Outlook> poll(Set<String> destinations) {
        open();
        return database.direct(session -> Schedule.outlooks(session, destinations, clock));
    }

    @Override
    public Optional<Reply> exchange(Exchange exchange) {
        open();
        return database.transaction(exchange.rules().lease().dividedBy(3), session -> {
            List<Instant> now = session.call("lock")
                    .with("destinations", Of.VARCHAR, List.of(exchange.destination()))
                    .list(row -> clock.apply(row.instant(1)));
            return now.isEmpty()
                    ? Optional.empty()
                    : Optional.of(exchange(
                            new Locked(session, exchange.destination(), exchange.rules(), now.get(0)), exchange));
        });
    }

    private Reply exchange(Locked lock, Exchange exchange) throws SQLException {
        int refused = Leases.record(lock, exchange.outcomes());
        List<Claim> lost = Leases.renew(lock, exchange.renewals());
        Duration dueIn = null;
        if (exchange.promote()) {
            Unrouted.adopt(lock);
            Leases.expire(lock);
            Schedule.promote(lock);
            dueIn = Schedule.outlooks(lock.session(), Set.of(lock.destination()), clock)
                    .get(0)
                    .dueIn();
        }
        Demand demand = exchange.demand();
        Claimer.Result result = demand == null
                ? Claimer.Result.NOTHING
                : new Claimer(lock, sweeps.computeIfAbsent(lock.destination(), name -> new Sweep()), demand).claim();
        return new Reply(
                result.claims(),
                refused,
                lost,
                result.more(),
                result.adoptFirst() ? Duration.ZERO : dueIn,
                result.throttledFor());
    }

    @Override
    public Map<UUID, StoredEvent> load(List<UUID> eventIds) {
        return database.transaction(session -> session.call("load")
                .with("events", Of.UUID, eventIds)
                .map(
                        row -> row.uuid(1),
                        row -> new StoredEvent(
                                row.uuid(1),
                                row.text(2),
                                row.textOrNull(3),
                                row.textOrNull(4),
                                row.integer(5),
                                row.instant(6),
                                row.textOrNull(7),
                                row.text(8))));
    }

    @Override
    public Map<String, Long> unrouted() {
        open();
        return database.transaction(Unrouted::count);
    }
}
