package dev.outboxee.jpa.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Text;
import jakarta.json.bind.Jsonb;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class PayloadPropertyTest {
    public record Note(String text) {}

    private static final Jsonb JSON = EventJson.create();

    /** Every UTF-16 unit may occur, so NULs and halves of pairs do. */
    @Property(seed = "7", tries = 500)
    void anyTextIsStorableAndReadsBackTheSame(@ForAll @Size(max = 40) List<@IntRange(max = 0xFFFF) Integer> units) {
        Note note = new Note(
                units.stream().map(unit -> String.valueOf((char) (int) unit)).collect(Collectors.joining()));
        PayloadWriter payload = new PayloadWriter(1000);
        JSON.toJson(note, payload);

        assertThat(Text.storable(payload.json())).isTrue();
        assertThat(JSON.fromJson(new String(payload.json().getBytes(UTF_8), UTF_8), Note.class))
                .isEqualTo(note);
    }
}
