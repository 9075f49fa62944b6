package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.EventInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Status;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Reply;
import dev.outboxee.support.EventRow;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RepairContractTest extends AdminContract {
    @Test
    void anEditTakesTheDeadLettersPlaceAtOneDestinationAndKeepsWhatIsMasked() throws SQLException {
        node("audit", TOPIC);
        EventRow dead = event("a", "{\"email\":\"ada@example.com\",\"total\":-1.10}");
        kill("No mail to ada@example.com", dead, event("a", "2"), event("a", "3"));
        mask(dead, "$/email");
        String shown = admin().event(dead.id()).orElseThrow().payload();

        UUID edit = admin().editAndReplay(dead.id(), MAIL, shown.replace("-1", "1"), "ada@example.com asked")
                .orElseThrow();

        assertThat(admin().editAndReplay(dead.id(), MAIL, shown, "again")).isEmpty();
        assertThat(drain()).containsExactly("{\"email\":\"ada@example.com\",\"total\":1.10}", "2", "3");
        EventInfo original = admin().event(dead.id()).orElseThrow();
        assertThat(original.payload()).isEqualTo(shown);
        assertThat(original.timelines())
                .extracting(timeline -> timeline.delivery().status())
                .containsExactly(Status.PENDING, Status.DISCARDED);
        assertThat(admin().event(edit).orElseThrow().editOf()).isEqualTo(dead.id());
        assertThat(audit()).containsExactly("ops|edit|New event " + edit + "; changed $/total|[masked] asked|1");
        assertThat(List.of(original, admin().event(edit), admin().search(Filter.all(), null, 9))
                        .toString())
                .doesNotContain("ada@");
    }

    @Test
    void aBadEditChangesNothing() throws SQLException {
        EventRow dead = event("a", "{\"email\":\"ada@example.com\"}");
        kill("no", dead);
        mask(dead, "$/email");
        Map.of(
                        "{\"email\":",
                        "is not JSON",
                        "{} {}",
                        "is not JSON",
                        "[".repeat(300) + "]".repeat(300),
                        "nested more than 200 deep",
                        "[".repeat(100_000),
                        "is not JSON",
                        "{\"note\":\"[masked $/email]\"}",
                        "is not in a sensitive field",
                        "{\"email\":\"[masked $/email] \"}",
                        "was changed",
                        "\"" + "x".repeat(1 << 20) + "\"",
                        "max-payload-size")
                .forEach((payload, error) -> assertThatThrownBy(
                                () -> admin().editAndReplay(dead.id(), MAIL, payload, ""))
                        .hasMessageContaining(error));
        assertThat(deliveries("status")).containsExactly("dead_letter");
        assertThat(audit()).isEmpty();
    }

    @Test
    void aBulkActionTakesWhatWasCountedOverManyBatchesAndIsSafeToRepeat() throws SQLException {
        kill("down", events(2500, i -> event("k" + i, "{}")).toArray(EventRow[]::new));
        kill("wrong", event("x", "1"), event("x", "2"));
        Filter down = Filter.all().error("down");

        assertThatThrownBy(() -> admin().replayAll(down, 2499, ""))
                .isInstanceOf(Conflict.class)
                .hasMessageStartingWith("2500 deliveries match");
        assertThatThrownBy(() -> admin().discardAll(down, 2500, " ")).hasMessageContaining("needs a reason");
        assertThatThrownBy(() -> admin().replayAll(down.status(Status.DELIVERED), 9, ""))
                .hasMessageContaining("takes only");
        assertThat(admin().replayAll(down, 2500, "it is back")).isEqualTo(2500);
        assertThat(admin().replayAll(down, 2500, "it is back")).isZero();
        assertThat(drain()).hasSize(2500);
        assertThat(admin().discardAll(Filter.all().key("x"), 2, "junk")).isEqualTo(1);

        assertThat(drain()).containsExactly("2");
        assertThat(audit())
                .containsExactly(
                        "ops|discard|key=x, status=dead_letter|junk|1",
                        "ops|replay|error=down, status=dead_letter|it is back|2500");
        assertThat(admin().audit(null, 1).items().get(0).finished()).isTrue();
        assertThat(admin().audit(admin().audit(null, 1).next(), 1)
                        .items()
                        .get(0)
                        .action())
                .isEqualTo("replay");
    }

    @Test
    void blockedFailedDelayedAndUnroutedDeliveriesCanBeDiscardedButNotOneInFlight() throws SQLException {
        kill("no", events(1500, i -> event("a", "{}")).toArray(EventRow[]::new));
        for (int i = 0; i < 5; i++) {
            claim();
        }
        assertThat(admin().discardAll(Filter.all().status(Status.BLOCKED), 1499, "stale"))
                .isEqualTo(1499);
        EventRow failed = event("b", "failed");
        commit(failed, event("b", "next"));
        Claim flying = claim(demand(1, 1)).get(0);
        assertThat(admin().discard(failed.id(), MAIL, "no")).isFalse();
        record(Outcome.failed(flying, Duration.ofHours(1), "down"));
        assertThat(admin().replay(failed.id(), MAIL, "")).isTrue();
        assertThat(claim(demand(1, 1)))
                .singleElement()
                .satisfies(again -> record(Outcome.failed(again, Duration.ofHours(1), "down")));
        assertThat(claim()).isEmpty();
        commit(List.of(event("c", "delayed"), EventRow.of("other", null, null, "unrouted")), null, now.plusSeconds(60));

        assertThat(admin().discardAll(Filter.all().status(Status.PENDING), 2, "stale"))
                .isEqualTo(2);
        assertThat(admin().discard(failed.id(), MAIL, "stale")).isTrue();

        pass(Duration.ofDays(1));
        assertThat(drain()).containsExactly("next");
        assertThat(census().unrouted()).isEmpty();
    }

    @Test
    void aThrottleHoldsOnEveryNodeAndOnlyChangesAreAudited() throws SQLException {
        JdbcStore other = node(MAIL, TOPIC);
        commit(events(50, i -> event(null, "{}")));
        for (int i = 0; i < 2; i++) {
            admin().throttle(MAIL, " 1 / S", "gently");
        }
        assertThat(claim()).hasSize(1);
        assertThat(exchange(other, List.of(), demand(9, 1)))
                .satisfies(reply -> assertThat(reply.claims()).isEmpty())
                .matches(Reply::throttled);
        assertThatThrownBy(() -> admin().throttle(MAIL, "", "")).hasMessageContaining("such as 100/s");
        admin().throttle(MAIL, "none", "");
        assertThat(claim()).hasSize(49);
        for (int i = 0; i < 2; i++) {
            admin().pause(MAIL, "work");
        }
        for (int i = 0; i < 2; i++) {
            admin().retire(MAIL, "gone");
        }

        assertThat(audit())
                .containsExactly(
                        "ops|retire|order.placed|gone|50",
                        "ops|pause||work|0",
                        "ops|throttle|none||0",
                        "ops|throttle|1/s|gently|0");
    }
}
