package dev.outboxee.timer.internal.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.Downcaster;
import dev.outboxee.PermanentFailure;
import dev.outboxee.Upcaster;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.ModeRule;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.support.TestSettings;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversionsTest {
    /** Notes each step in the payload. */
    private record Step(String topic, int from) implements Upcaster, Downcaster {
        @Override
        public JsonObject upcast(JsonObject payload) {
            return Json.createObjectBuilder(payload)
                    .add("up", payload.getString("up", "") + from)
                    .build();
        }

        @Override
        public JsonObject downcast(JsonObject payload) {
            return Json.createObjectBuilder(payload)
                    .add("down", payload.getString("down", "") + from)
                    .build();
        }
    }

    private final Conversions conversions =
            new Conversions(List.of(new Step("a", 2), new Step("a", 1)), List.of(new Step("a", 3), new Step("a", 2)));

    @Test
    void aTenantsPinComesFirstAndNewerVersionsAreLeftToNewerNodes() {
        Shaping shaping = shaping("a = 2, A.other v1 ,a=1 FOR TENANT acme corp");

        assertThat(Stream.of(event(3, "acme corp"), event(3, null), event(2, "else"), event(1, "else"))
                        .map(shaping::pinned)
                        .map(event -> event.schemaVersion() + event.payload()))
                .containsExactly("1{\"down\":\"32\"}", "2{\"down\":\"3\"}", "2{}", "2{\"up\":\"1\"}");
        assertThat(shaping.limits).containsEntry("a", 3).containsEntry("A.other", 1);
        assertThat(Demand.knows(Map.of("*", Integer.MAX_VALUE, "a", 3), "a", 4)).isFalse();
        assertThatThrownBy(() -> shaping("a")).hasMessageContaining("outbox.destination.hook.versions");
    }

    @Test
    void aGapFailsAtStartUpAndAMissingBeginningMakesADeadLetter() {
        assertThatThrownBy(() -> conversions.check("a", 4, "Mail.send"))
                .hasMessageContaining("add an Upcaster from version 3");
        assertThatThrownBy(() -> new Conversions(List.of(new Step("a", 1)), List.of()).highest("a", 1, "The hook"))
                .hasMessageContaining("add a Downcaster from version 2");
        assertThatThrownBy(() -> new Conversions(List.of(new Step("a", 1), new Step("a", 1)), List.of()))
                .hasMessageContaining("remove one");
        Conversions late = new Conversions(List.of(new Step("a", 2)), List.of());
        late.check("a", 3, "Mail.send");
        assertThatThrownBy(() -> late.convert(event(1, null), "a", 3))
                .isInstanceOf(PermanentFailure.class)
                .hasMessageContaining("from version 1");
    }

    @Test
    void aPercentageIsStableForAKeyAndOnlyGrows() {
        List<Set<String>> on = Stream.of("10", "50")
                .map(share -> ModeRule.parse("It", "off for tenant x, on for " + share + "%, shadow"))
                .map(rule -> IntStream.range(0, 10_000)
                        .mapToObj(i -> "k" + i)
                        .filter(key -> rule.of("y", key, key.length()) == ModeRule.Mode.ON)
                        .collect(Collectors.toSet()))
                .toList();
        assertThat(on.get(0)).hasSizeBetween(900, 1100);
        assertThat(on.get(1)).hasSizeBetween(4800, 5200).containsAll(on.get(0));
        assertThat(ModeRule.parse("It", "off for tenant x, on").of("x", "k", 0)).isEqualTo(ModeRule.Mode.OFF);
    }

    private Shaping shaping(String versions) {
        return new Shaping(
                TestSettings.of("outbox.destination.hook.versions=" + versions).of("hook"), conversions, List.of());
    }

    private static StoredEvent event(int version, String tenant) {
        return new StoredEvent(UUID.randomUUID(), "a", null, tenant, version, Instant.EPOCH, null, "{}", Map.of());
    }
}
