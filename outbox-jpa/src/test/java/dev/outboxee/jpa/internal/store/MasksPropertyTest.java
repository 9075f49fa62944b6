package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.Text;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MasksPropertyTest {
    private static final String PATHS = "$/cards/*/number\n$/a~1b";

    @net.jqwik.api.Property(tries = 300, seed = "5")
    void secretsNeverShowAndFollowTheirItemsThroughAnEdit(
            @net.jqwik.api.ForAll @net.jqwik.api.constraints.Size(min = 1, max = 6) List<String> texts,
            @net.jqwik.api.ForAll long shuffle) {
        List<JsonValue> cards = IntStream.range(0, texts.size())
                .<JsonValue>mapToObj(i -> Json.createObjectBuilder()
                        .add("Number", "\u2603" + i + "-" + texts.get(i))
                        .add("index", i)
                        .build())
                .collect(Collectors.toList());
        JsonObject payload = Json.createObjectBuilder()
                .add("cards", Json.createArrayBuilder(cards))
                .add("a/b", Json.createObjectBuilder().add("deep", "\u2603 deep"))
                .build();
        Masks masks = new Masks(PATHS, payload.toString());

        assertThat(masks.payload() + masks.erasedPayload() + masks.scrub("at \u2603 deep"))
                .doesNotContain("\u2603");

        JsonObject shown = JsonText.parse("It", masks.payload()).asJsonObject();
        List<JsonValue> moved = new ArrayList<>(shown.getJsonArray("cards"));
        Collections.shuffle(moved, new Random(shuffle));
        Collections.shuffle(cards, new Random(shuffle));
        assertThat(masks.restore(Json.createObjectBuilder(shown)
                        .add("cards", Json.createArrayBuilder(moved))
                        .build()))
                .isEqualTo(Json.createObjectBuilder(payload)
                        .add("cards", Json.createArrayBuilder(cards))
                        .build());
    }

    @Test
    void aPayloadThatIsNotJsonIsMaskedWhole() {
        assertThat(new Masks(PATHS, "{\"cards\":[{\"number\":\"4111").payload()).isEqualTo(Masks.MASK);
    }

    @Test
    void aSecretThatTheEndOfAnErrorCutsIsStillScrubbed() {
        String secret = "s3cret".repeat(500);
        Masks masks = new Masks("$/token", "{\"token\":\"x-" + secret + "\"}");
        assertThat(masks.scrub(Text.note("Refused x-" + secret))).isEqualTo("Refused [masked]");
    }
}
