package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.Filter;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Retention;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.Race;
import dev.outboxee.support.TestSettings;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetentionContractTest extends AdminContract {
    private static final Duration WEEK = Duration.ofDays(7);
    private static final Retention DEFAULT = Retention.read(TestSettings.of());

    @Test
    void onlyEventsWhoseDeliveriesAllFinishedAWeekAgoArePurged() throws SQLException {
        commit(events(2100, i -> event(null, "delivered")));
        record(Outcome.failed(claim(demand(1, 1)).get(0), Duration.ZERO, "once"));
        drain();
        EventRow discardedLate = event("late", "discarded");
        kill("no", event("a", "dead"), event("a", "blocked"), discardedLate);
        commit(List.of(event("b", "delayed")), null, now.plus(Duration.ofDays(99)));
        commit(EventRow.of("other", null, null, "unrouted"));
        node("audit", TOPIC);
        commit(event(null, "half done"));
        drain();
        pass(WEEK.minusSeconds(1));
        admin().discard(discardedLate.id(), MAIL, "stale");
        purge(store, DEFAULT);
        assertThat(rows("event")).isEqualTo(2106);

        pass(Duration.ofHours(1));
        purge(store, DEFAULT);

        assertThat(database.column("SELECT payload FROM outbox_event"))
                .containsExactlyInAnyOrder("dead", "blocked", "discarded", "delayed", "unrouted", "half done");
        assertThat(List.of(rows("delivery"), rows("failure"), rows("archive"))).containsExactly(7L, 2L, 0L);
    }

    @Test
    void aDeduplicationKeyOutlastsEveryEventThatItMayJudge() throws SQLException {
        UUID key = UUID.randomUUID();
        commit(List.of(event(null, "first")), key, null);
        drain();
        commit(List.of(event(null, "repeat")), key, now.plus(Duration.ofDays(30)));
        pass(Duration.ofDays(30));
        purge(store, DEFAULT);

        assertThat(drain()).isEmpty();

        pass(Duration.ofDays(8));
        purge(store, DEFAULT);
        assertThat(List.of(rows("event"), rows("deduplication"))).containsOnly(0L);
    }

    @Test
    void threeNodesPurgeDuringDispatchAndReplayAndRemoveNothingUndelivered() throws Exception {
        int count = 3000;
        commit(events(count, i -> event("k" + i % 300, "" + i)));
        Set<String> arrived = ConcurrentHashMap.newKeySet();
        Set<UUID> killed = ConcurrentHashMap.newKeySet();
        AtomicLong days = new AtomicLong();
        Race.run(6, runner -> {
            // The purging nodes' clocks race ahead, so that everything is old enough and they never rest.
            JdbcStore node = runner < 3
                    ? new JdbcStore(
                            database.dataSource(),
                            TestSettings.of(),
                            List.of(),
                            real -> now.plus(Duration.ofDays(8 + days.incrementAndGet() / 10)))
                    : node(MAIL, TOPIC);
            List<Outcome> outcomes = List.of();
            while (!Thread.currentThread().isInterrupted() && (arrived.size() < count || !outcomes.isEmpty())) {
                if (runner < 3) {
                    node.purge(new Retention(WEEK, runner == 0, null));
                } else if (runner == 3) {
                    node.admin().replayAll(Filter.all(), count, "");
                } else {
                    Optional<Reply> reply =
                            node.exchange(new Exchange(MAIL, 0, rules, outcomes, List.of(), true, demand(100, 1)));
                    if (reply.isPresent()) {
                        List<Claim> claims = reply.get().claims();
                        Iterator<String> payloads = payloads(claims).iterator();
                        outcomes = new ArrayList<>();
                        for (Claim claim : claims) {
                            String payload = payloads.next();
                            boolean dies = payload.endsWith("7") && killed.add(claim.eventId());
                            assertThat(dies || arrived.add(payload)).isTrue();
                            outcomes.add(dies ? Outcome.dead(claim, "once") : Outcome.delivered(claim, null));
                        }
                    }
                }
                Thread.sleep(1);
            }
        });

        assertThat(killed).hasSize(count / 10);
        assertThat(rows("event")).isLessThan(count).isEqualTo(rows("delivery"));
        assertThat(deliveries("status")).isSubsetOf("delivered");
    }

    @Test
    void erasingAKeyTakesItsPayloadsErrorsAndArchiveAndDiscardsWhatIsOpen() throws SQLException {
        commit(EventRow.of(TOPIC, "acme", "ada", "\"secret 0\""), EventRow.of(TOPIC, "acme", "bo", "\"archived\""));
        drain();
        pass(WEEK.plusSeconds(1));
        purge(store, Retention.read(TestSettings.of("outbox.archive=true")));
        assertThat(database.column(
                        "SELECT CONCAT(destination, ' ', status, ' ', payload) FROM outbox_archive ORDER BY position"))
                .containsExactly("mail delivered \"secret 0\"", "mail delivered \"archived\"");
        EventRow dead = EventRow.of(TOPIC, "acme", "ada", "\"secret 1\"");
        kill("secret error", dead, EventRow.of(TOPIC, "acme", "ada", "\"secret 2\""));
        mask(dead, Masks.KEY);
        commit(
                EventRow.of("other", "acme", "ada", "\"secret 3\""),
                EventRow.of(TOPIC, "else", "ada", "other tenant"),
                EventRow.of(TOPIC, "acme", "ada ", "other key"),
                event("ada", "no tenant"));

        assertThat(admin().eraseKey("acme", "ada", "Request 7")).isEqualTo(4);

        assertThat(admin().eraseKey("acme", "ada", "Request 7")).isZero();
        assertThat(audit().get(1)).isEqualTo("ops|erase|tenant=acme, key=[masked]|Request 7|4");
        assertThat(Stream.of(
                                "payload FROM outbox_event",
                                "payload FROM outbox_archive",
                                "last_error FROM outbox_delivery",
                                "error FROM outbox_failure")
                        .flatMap(place -> database.column("SELECT " + place).stream()))
                .noneMatch(text -> text.contains("secret"));
        assertThatThrownBy(() -> admin().replay(dead.id(), MAIL, ""))
                .isInstanceOf(Conflict.class)
                .hasMessageContaining("erased");
        assertThat(store.load(List.of(dead.id()))).isEmpty();
        assertThat(drain()).containsExactlyInAnyOrder("other tenant", "other key", "no tenant");
        assertThat(census().lines()).isEmpty();
        assertThat(admin().eraseTenant("acme", "Contract ended")).isEqualTo(2);
        assertThat(admin().eraseKey(null, "ada", "Request 8")).isEqualTo(1);
        assertThat(database.column("SELECT payload FROM outbox_event WHERE erased_at IS NULL"))
                .containsExactly("other tenant");
    }

    @Test
    void timedErasureWaitsForOpenDeliveriesAndKeepsTheRestOfADeadLetter() throws SQLException {
        node("audit", TOPIC);
        EventRow dead = event("a", "{\"email\":\"ada@example.com\",\"total\":5}");
        kill("No mail to ada@example.com", dead);
        mask(dead, "$/email");
        Retention retention = Retention.read(TestSettings.of("outbox.sensitive-retention=30d"));
        pass(Duration.ofDays(31));
        purge(store, retention);
        assertThat(database.column("SELECT payload FROM outbox_event")).containsExactly(dead.payload());

        admin().discard(dead.id(), "audit", "not needed");
        pass(Duration.ofHours(1));
        purge(store, retention);

        assertThat(database.column("SELECT payload FROM outbox_event"))
                .containsExactly("{\"email\":\"[erased]\",\"total\":5}");
        assertThat(deliveries("last_error")).contains("No mail to [masked]");
        assertThat(audit().get(0)).startsWith("outbox.sensitive-retention|erase");
        assertThatThrownBy(() -> admin().editAndReplay(dead.id(), MAIL, "{}", ""))
                .isInstanceOf(Conflict.class);
        assertThat(admin().replayAll(Filter.all(), 1, "")).isZero();
        assertThat(admin().eraseKey(null, "a", "Request")).isEqualTo(1);
    }
}
