package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Census;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.ModeRule;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Retention;
import dev.outboxee.spi.Service;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Subscriber.Subscription;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The store on a JDBC data source. It has nothing of the container in it. */
public final class JdbcStore implements Store {
    private static final Pattern PREFIX = Pattern.compile("[a-z][a-z0-9_]{0,39}");

    private final Database database;
    private final String prefix;
    private final boolean migrate;
    private final List<Subscription> subscriptions;

    private final Map<String, Sweep> sweeps = new ConcurrentHashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Cdc cdc = new Cdc();
    private final Vault vault;
    private final long maxPayload;
    private final Survey survey;
    private final Purge purge;
    private final Backfills backfills;
    private final ModeOverrides modes = new ModeOverrides();
    private final Map<String, Set<String>> formerNames = new HashMap<>();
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
        this.database = new Database(source, prefix, clock);
        this.subscriptions = subscriptions;

        this.vault = new Vault(settings);
        this.maxPayload = settings.maxPayload();
        this.survey = new Survey(database);
        this.purge = new Purge(database);
        this.backfills = new Backfills(database, destination -> committed(List.of(), Set.of(destination)));
        subscriptions.forEach(subscription -> formerNames.put(subscription.destination(), subscription.formerNames()));
    }

    public String eventTable() {
        return prefix + "event";
    }

    /** Takes no lock: start-up is safe to run twice at once, and a caller must not queue behind another's timeout. */
    @Override
    public void open() {
        if (!open) {
            Startup.run(database, migrate, subscriptions, cdc, modes);
            open = true;
        }
    }

    /** The destination that an event of this topic must be marked for, if change data capture publishes it. */
    public @Nullable String cdcDestination(List<String> topics) {
        return cdc.destination(topics);
    }

    /** The mode that an operator has set for the topic, if any. */
    public @Nullable ModeRule mode(String topic) {
        return modes.of(topic);
    }

    public Seeds seeds() {
        return new Seeds(database);
    }

    /** Writes what the parity report needs, in the connection's transaction. */
    public void write(Connection connection, Shadows shadows) throws SQLException {
        shadows.write(database.session(connection));
    }

    /** Why such an event cannot be delayed or deduplicated, as the end of a sentence about it. */
    public static String cdcRefusal(String destination) {
        return "has a delay or a deduplication key, and the cdc destination " + destination
                + " publishes every row at once; leave them null, or use the type kafka";
    }

    /** Writes the deliveries of events whose rows the same database transaction wrote, and returns their destinations. */
    public Set<String> append(Connection connection, List<Fired> events) throws SQLException {
        return Append.deliveries(database.session(connection), events, cdc);
    }

    /** Tells the listeners that the events have committed. */
    public void committed(List<Fired> events, Set<String> destinations) {
        Instant firstDue = events.stream()
                .map(Fired::notBefore)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        listeners.forEach(listener -> listener.woken(destinations, firstDue));
    }

    /** Notes a consumer's event in the connection's transaction, and returns false if it is a repeat. */
    public boolean noteInInbox(Connection connection, String consumer, String eventId) throws SQLException {
        return InboxNotes.add(database.session(connection), consumer, eventId);
    }

    @Override
    public boolean purgeInbox(Instant before) {
        open();
        return database.transaction(session -> InboxNotes.purge(session, before));
    }

    public OutboxAdmin admin() {
        open();
        return new StoreAdmin(
                new Operator(database, "application", this::changed),
                new Board(database, survey, vault),
                modes,
                backfills,
                maxPayload);
    }

    @Override
    public Registry registry() {
        open();
        return new Registrations(database, vault, this::changed);
    }

    private void changed(String destination) {
        survey.outdate();
        committed(List.of(), Set.of(destination));
    }

    @Override
    public void listen(Listener listener) {
        listeners.add(listener);
    }

    @Override
    public List<Outlook> poll(Set<String> destinations) {
        open();
        return database.transaction(session -> {
            List<Outlook> outlooks = new ArrayList<>(Schedule.outlooks(session, destinations, true));
            for (Map.Entry<String, Set<String>> renamed : formerNames.entrySet()) {
                if (Renames.anyLeft(session, renamed.getValue())) {
                    outlooks.add(new Outlook(renamed.getKey(), true, Duration.ZERO));
                }
            }
            return outlooks;
        });
    }

    @Override
    public Optional<Reply> exchange(Exchange exchange) {
        open();
        Sweep sweep = sweeps.computeIfAbsent(exchange.destination(), name -> new Sweep());
        Exchange scrubbed = Scrubber.scrub(database, exchange);
        Optional<Reply> reply = database.transaction(
                exchange.rules().lease().dividedBy(3),
                session -> Cycle.run(
                        session, scrubbed, sweep, formerNames.getOrDefault(exchange.destination(), Set.of())));
        if (reply.isPresent()) {
            survey.count(exchange.destination(), exchange.outcomes());
        }
        return reply;
    }

    @Override
    public Map<UUID, StoredEvent> load(List<UUID> eventIds) {
        return database.direct(session -> session.call("load")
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
                                row.text(8),
                                trace(row.textOrNull(9), row.textOrNull(10)))));
    }

    private static Map<String, String> trace(@Nullable String parent, @Nullable String state) {
        return parent == null
                ? Map.of()
                : state == null ? Map.of("traceparent", parent) : Map.of("traceparent", parent, "tracestate", state);
    }

    @Override
    public Census survey(List<Service> services) {
        open();
        return survey.report(services);
    }

    @Override
    public void leave() {
        survey.leave();
    }

    @Override
    public boolean purge(Retention retention) {
        open();
        return purge.step(retention);
    }

    @Override
    public void refreshModes() {
        open();
        database.direct(modes::load);
    }

    @Override
    public boolean backfill() {
        open();
        return backfills.step();
    }
}
