package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Depth;
import dev.outboxee.admin.ErrorGroup;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Overview;
import dev.outboxee.admin.Page;
import dev.outboxee.admin.Timeline;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Service;
import dev.outboxee.support.EventRow;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SearchContractTest extends AdminContract {
    @Test
    void eachConditionFindsItsDeliveries() throws Exception {
        node("audit", "user.*");
        EventRow dead = EventRow.of(TOPIC, "acme", "a", "{}");
        kill("HTTP 422: 100% wrong_ 'x", dead);
        Thread.sleep(3);
        Instant between = Instant.now();
        EventRow spaced = EventRow.of(TOPIC, "acme ", "a ", "{}");
        EventRow user = EventRow.of("user.new", null, "A", "{}");
        EventRow unrouted = EventRow.of("other", null, "'; DROP TABLE outbox_event; --", "{}");
        commit(spaced, user, unrouted);

        Filter all = Filter.all();
        assertThat(find(all.key("a"))).containsExactly(dead.id());
        assertThat(find(all.key("a "))).containsExactly(spaced.id());
        assertThat(find(all.key(unrouted.key()))).containsExactly(unrouted.id());
        assertThat(find(all.tenant("acme"))).containsExactly(dead.id());
        assertThat(find(all.where("eventId", " " + user.id().toString().toUpperCase(Locale.ROOT))))
                .containsExactly(user.id());
        assertThat(find(all.topic("user.*"))).containsExactly(user.id());
        assertThat(find(all.destination("audit"))).containsExactly(user.id());
        assertThat(find(all.destination("unrouted:*"))).containsExactly(unrouted.id());
        assertThat(find(all.where("status", "Dead letter"))).containsExactly(dead.id());
        assertThat(find(all.error("0% WRONG_ '"))).containsExactly(dead.id());
        assertThat(find(all.error("1%g"))).isEmpty();
        assertThat(find(all.until(between))).containsExactly(dead.id());
        assertThat(find(all.since(between).topic(TOPIC))).containsExactly(spaced.id());
        assertThat(admin().count(all.since(Instant.MIN).until(Instant.MAX))).isEqualTo(4);
    }

    @Test
    void pagesNeitherRepeatNorSkipWhileEventsArrive() throws SQLException {
        node("audit", TOPIC);
        List<EventRow> events = events(10, i -> event(null, "{}"));
        commit(events);
        List<String> seen = new ArrayList<>();
        String after = null;
        do {
            Page<DeliveryInfo> page = admin().search(Filter.all(), after, 3);
            page.items().forEach(found -> seen.add(found.eventId() + found.destination()));
            after = page.next();
            commit(event(null, "{}"));
        } while (after != null);
        assertThat(seen).hasSize(20).doesNotHaveDuplicates().isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        assertThatThrownBy(() -> admin().search(Filter.all(), "junk", 5)).hasMessageContaining("earlier page");
        assertThatThrownBy(() -> admin().search(Filter.all(), null, 201)).hasMessageContaining("1 to 200");
        assertThatThrownBy(() -> Filter.all().key("a\0")).hasMessageContaining("NUL");
        assertThatThrownBy(() -> Filter.all().where("since", "2030-01-31T14:00"))
                .hasMessageContaining("a zone");
        assertThat(Filter.all().where("since", "2030-01-31 14:00 01:00").conditions())
                .containsValue("2030-01-31T13:00:00Z");
    }

    @Test
    void deadLettersAreGroupedByErrorsThatDifferOnlyInTheirDetails() throws SQLException {
        kill("No user 17 at ada@example.com in \"Paris\"", event("a", "{}"));
        kill("No user 4-b at bo@example.org in \"New York\"", event("b", "{}"));
        kill("HTTP 400 in 3 ms", event("c", "{}"));
        kill("HTTP 422 in 3 ms", event("d", "{}"));

        List<ErrorGroup> groups = admin().deadLetters();

        assertThat(groups).extracting(ErrorGroup::count).containsExactly(2L, 1L, 1L);
        assertThat(groups.get(0).error()).startsWith("No user 4-b");
        assertThat(find(Filter.all().errorGroup(groups.get(0).id()))).hasSize(2);
    }

    @Test
    void neitherTheErrorFilterNorAGroupGivesAwayAMaskedValue() throws SQLException {
        EventRow ada = event("a", "{\"name\":\"Lovelace\"}");
        EventRow grace = event("b", "{\"name\":\"Hopper\"}");
        EventRow unmasked = event("c", "{\"name\":\"Turing\"}");
        Map<UUID, String> names = Map.of(ada.id(), "Lovelace", grace.id(), "Hopper", unmasked.id(), "Turing");
        commit(ada, grace, unmasked);
        mask(ada, "$/name");
        mask(grace, "$/name");

        record(claim().stream()
                .map(claim -> Outcome.dead(claim, "Nobody is called " + names.get(claim.eventId())))
                .toArray(Outcome[]::new));

        assertThat(find(Filter.all().error("called L"))).isEmpty();
        assertThat(admin().count(Filter.all().error("Hopper"))).isZero();
        assertThat(find(Filter.all().error("called [masked]"))).containsExactlyInAnyOrder(ada.id(), grace.id());
        assertThat(find(Filter.all().error("called T"))).containsExactly(unmasked.id());
        assertThat(admin().deadLetters()).extracting(ErrorGroup::count).containsExactly(2L, 1L);
    }

    @Test
    void aTimelineHasEachFailedAttemptAndNoLateResult() throws SQLException {
        EventRow event = event("a", "{}");
        commit(event);
        record(Outcome.failed(claim().get(0), Duration.ofSeconds(1), "first"));
        pass(Duration.ofSeconds(1));
        Claim frozen = claim().get(0);
        pass(LEASE);
        Claim next = claim().get(0);
        record(Outcome.failed(frozen, Duration.ZERO, "late"), Outcome.delivered(next, "id 7"));

        Timeline timeline = timeline(event);

        assertThat(timeline.failures())
                .extracting(Timeline.Failure::attempt, Timeline.Failure::error)
                .containsExactly(tuple(1, "first"), tuple(2, "The lease expired before a result was recorded"));
        assertThat(timeline.delivery().receipt()).isEqualTo("id 7");
    }

    @Test
    void aDeliverySaysWhyItWaits() throws SQLException {
        EventRow head = event("a", "{}");
        EventRow follower = event("a", "{}");
        commit(head, follower);
        assertThat(timeline(head).why()).isEqualTo("No live node serves this destination.");
        store.survey(List.of(new Service(MAIL, "handler", null, Map.of("other", 1), true, false, false)));
        assertThat(timeline(head).why()).startsWith("No live node can deliver version 1 of order.placed");
        store.survey(List.of(new Service(MAIL, "handler", null, SERVED.versions(), true, false, true)));
        assertThat(timeline(head).why()).startsWith("A breaker is open");
        store.survey(List.of(SERVED));
        assertThat(timeline(head).why()).startsWith("Ready");
        admin().pause(MAIL, "");
        assertThat(timeline(head).why()).contains("is paused");
        admin().resume(MAIL, "");

        record(Outcome.failed(claim(demand(1, 1)).get(0), Duration.ofSeconds(5), "down"));
        assertThat(timeline(head).why()).endsWith("the next is due at 2040-03-25T01:30:05Z.");
        assertThat(timeline(follower).why()).isEqualTo("Behind " + head.id() + ", which failed and will be retried.");
        pass(Duration.ofSeconds(5));
        record(Outcome.dead(claim(demand(1, 1)).get(0), "down"));
        assertThat(timeline(follower).why()).isEqualTo("Behind dead letter " + head.id() + ".");
        assertThat(timeline(head).blocks()).isEqualTo(1);
        assertThat(timeline(head).followers()).containsExactly(new Timeline.Follower(follower.id(), TOPIC));

        admin().throttle(MAIL, "1/min", "");
        EventRow throttled = event(null, "{}");
        commit(event(null, "{}"), throttled);
        assertThat(claim()).hasSize(1);
        assertThat(timeline(throttled).why()).startsWith("Throttled until 2040-03-25T01:31:05Z");

        EventRow delayed = event("b", "{}");
        EventRow unrouted = EventRow.of("other", null, null, "{}");
        commit(List.of(delayed, unrouted), null, now.plusSeconds(3600));
        assertThat(timeline(delayed).why()).isEqualTo("Scheduled for 2040-03-25T02:30:05Z.");
        assertThat(timeline(unrouted).why()).isEqualTo("Nothing subscribes to other yet.");
        pass(Duration.ofMinutes(1));
        assertThat(timeline(throttled).why()).isEqualTo("No live node serves this destination.");
    }

    @Test
    void theCensusLeavesAScheduledDelayOutOfTheAge() throws SQLException {
        Instant due = now.plus(Duration.ofDays(3));
        commit(List.of(event("a", "{}")), null, due);
        assertThat(census().total()).isEqualTo(new Depth(0, 1, 0, 0, 0, 0, 0, null));
        pass(Duration.ofDays(4));
        assertThat(census().total()).isEqualTo(new Depth(1, 0, 0, 0, 0, 0, 0, due));

        assertThat(claim().get(0).waited()).isEqualTo(Duration.ofDays(1));
        pass(LEASE.plusSeconds(1));

        assertThat(census().total()).isEqualTo(new Depth(0, 0, 1, 1, 0, 0, 0, due));
    }

    @Test
    void theOverviewSumsWhatEveryNodeDeliveredAndEstimatesTheDrain() throws SQLException {
        JdbcStore other = node(MAIL, TOPIC);
        commit(events(90, i -> event(null, "{}")));
        deliver(claim(demand(20, 1)));
        exchange(
                other,
                claim(demand(10, 1)).stream()
                        .map(claim -> Outcome.delivered(claim, null))
                        .toList(),
                null);
        store.survey(List.of(SERVED));
        other.survey(List.of(SERVED));

        Overview overview = admin().overview();

        assertThat(overview.nodes()).isEqualTo(2);
        Overview.Trend mail = overview.destinations().get(0);
        assertThat(mail.samples().get(59)).isEqualTo(new Overview.Sample(now, 60, 30, 0));
        assertThat(mail.drainSeconds()).isEqualTo(120);
        other.leave();
        assertThat(admin().overview().nodes()).isEqualTo(1);
    }
}
