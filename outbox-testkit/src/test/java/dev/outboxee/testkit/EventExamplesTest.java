package dev.outboxee.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.Outbox;
import dev.outboxee.Upcaster;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.bind.annotation.JsonbProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class EventExamplesTest {
    @Outbox("order")
    public record First(@Outbox.Key String id, int total) {}

    @Outbox("order")
    public record Added(String id, long total, String note) {}

    @Outbox("order")
    public record Renamed(String id, int sum) {}

    @Outbox("order")
    public record Retyped(String id, String total) {}

    @NullMarked
    @Outbox(value = "purchase", version = 2, formerly = "order")
    public record Second(@Outbox.Key String id, int sum, List<Line> lines) {
        public record Line(
                @Outbox.Sensitive @JsonbProperty("for") @Nullable
                String recipient,

                DayOfWeek day) {}
    }

    private record Rename(String topic, int from, String field) implements Upcaster {
        @Override
        public JsonObject upcast(JsonObject payload) {
            return Json.createObjectBuilder(payload)
                    .remove("total")
                    .add(field, payload.get("total"))
                    .build();
        }
    }

    private final Second second = new Second("a", 5, List.of(new Second.Line("Bo", DayOfWeek.MONDAY)));

    @TempDir
    Path folder;

    @BeforeEach
    void aMissingExampleIsWrittenAndFailsOnce() throws IOException {
        assertThatThrownBy(() -> new EventExamples(folder).check(new First("a", 5)))
                .hasMessageContaining("review it");
        new EventExamples(folder).check(new First("b", 6));
    }

    @Test
    void aFieldMayBeAddedButNotRenamedOrRetyped() throws IOException {
        EventExamples examples = new EventExamples(folder);
        examples.check(new Added("a", 5, "new"));
        assertThatThrownBy(() -> examples.check(new Renamed("a", 5)))
                .hasMessageContaining("$/total is lost; undo that, or raise the version");
        assertThatThrownBy(() -> examples.check(new Retyped("a", "5")))
                .hasMessageContaining("$/total was 5 and comes back as \"5\"");
    }

    @Test
    void aNewVersionNeedsAnUpcasterThatKeepsEverything() throws IOException {
        assertThatThrownBy(() -> new EventExamples(folder).check(second))
                .hasMessageContaining("no Upcaster for purchase from version 1");
        assertThatThrownBy(() -> new EventExamples(folder, new Rename("purchase", 1, "smu")).check(second))
                .hasMessageContaining("$/smu is lost; mend the Upcaster");
        EventExamples examples = new EventExamples(folder, new Rename("purchase", 1, "sum"));
        examples.check(second);

        examples.writeCatalogue(folder.resolve("docs/events.md"), Second.class);

        assertThat(folder.resolve("docs/events.md"))
                .content()
                .containsSubsequence(
                        "## purchase",
                        "| `id` | string | no | key |",
                        "| `lines` | array of object | no |",
                        "| `lines[].for` | string | yes | sensitive |",
                        "`MONDAY`",
                        "### Version 1",
                        "\"total\": 5",
                        "### Version 2",
                        "\"sum\": 5");
    }
}
