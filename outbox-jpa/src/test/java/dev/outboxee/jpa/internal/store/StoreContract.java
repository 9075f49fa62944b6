package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Census;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Rules;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Subscriber.Subscription;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What the contract tests share: a real, empty database of each requested kind, and a clock that stands still. */
@ParameterizedClass
@MethodSource("dev.outboxee.support.Vendor#requested")
abstract class StoreContract {
    static final String TOPIC = "order.placed";
    static final String MAIL = "mail";
    static final Duration LEASE = Duration.ofSeconds(15);

    @org.junit.jupiter.params.Parameter
    Vendor vendor;

    TestDatabase database;
    JdbcStore store;
    Instant now = Instant.parse("2040-03-25T01:30:00Z");
    Rules rules = new Rules(LEASE, true, false, null, null, Duration.ofDays(1));

    @BeforeEach
    void createDatabase() {
        database = new TestDatabase(vendor);
        store = node(MAIL, TOPIC);
    }

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    /** Another node, which subscribes the destination to the topics. */
    JdbcStore node(String destination, String... topics) {
        JdbcStore node = new JdbcStore(
                database.dataSource(),
                TestSettings.of(),
                List.of(new Subscription(destination, Set.of(topics), rules)),
                real -> now);
        node.open();
        return node;
    }

    static EventRow event(String key, String payload) {
        return EventRow.of(TOPIC, null, key, payload);
    }

    static List<EventRow> events(int count, IntFunction<EventRow> event) {
        return IntStream.range(0, count).mapToObj(event).toList();
    }

    void commit(EventRow... events) throws SQLException {
        commit(List.of(events));
    }

    void commit(List<EventRow> events) throws SQLException {
        commit(events, null, null);
    }

    void commit(List<EventRow> events, UUID deduplication, Instant notBefore) throws SQLException {
        try (Connection connection = stall(events, deduplication, notBefore)) {
            connection.commit();
        }
    }

    /** A transaction that has taken its positions and has not committed. */
    Connection stall(List<EventRow> events, UUID deduplication, Instant notBefore) throws SQLException {
        Connection connection = database.dataSource().getConnection();
        connection.setAutoCommit(false);
        EventRow.insert(connection, events);
        store.append(
                connection,
                events.stream()
                        .map(event -> new Fired(
                                event.id(),
                                List.of(event.topic()),
                                false,
                                Lane.of(event.tenant(), null).tenant(),
                                deduplication,
                                notBefore,
                                null))
                        .toList());
        return connection;
    }

    static Demand demand(int rows, int runLength) {
        return new Demand(
                rows,
                Long.MAX_VALUE,
                runLength,
                tenant -> rows,
                tenant -> true,
                Map.of(TOPIC, 1),
                List.of(),
                true,
                true);
    }

    Reply exchange(JdbcStore node, List<Outcome> outcomes, Demand demand) {
        return node.exchange(new Exchange(MAIL, 0, rules, outcomes, List.of(), true, demand))
                .orElseThrow();
    }

    List<Claim> claim() {
        return claim(demand(1000, 1000));
    }

    List<Claim> claim(Demand demand) {
        return exchange(store, List.of(), demand).claims();
    }

    Reply record(Outcome... outcomes) {
        return exchange(store, List.of(outcomes), null);
    }

    Reply deliver(List<Claim> claims) {
        return exchange(
                store,
                claims.stream().map(claim -> Outcome.delivered(claim, null)).toList(),
                null);
    }

    /** Claims and delivers until nothing is left, and gives the payloads in order. */
    List<String> drain() {
        List<String> payloads = new ArrayList<>();
        for (int round = 0; round < 1000; round++) {
            Reply reply = exchange(store, List.of(), demand(1000, 1000));
            if (reply.claims().isEmpty() && !reply.more()) {
                return payloads;
            }
            payloads.addAll(payloads(reply.claims()));
            deliver(reply.claims());
        }
        throw new AssertionError("The store never said that there is no more");
    }

    List<String> payloads(List<Claim> claims) {
        Map<UUID, StoredEvent> events =
                store.load(claims.stream().map(Claim::eventId).toList());
        return claims.stream()
                .map(claim -> events.get(claim.eventId()).payload())
                .toList();
    }

    List<String> deliveries(String column) {
        return database.column("SELECT " + column + " FROM outbox_delivery ORDER BY position, destination");
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    /** From a new node, since one that has counted rests before it counts again. */
    Census census() {
        return new JdbcStore(database.dataSource(), TestSettings.of(), List.of(), real -> now).survey(List.of());
    }
}
