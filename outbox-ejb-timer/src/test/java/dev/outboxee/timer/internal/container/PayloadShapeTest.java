package dev.outboxee.timer.internal.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.spi.EventJson;
import jakarta.json.bind.annotation.JsonbProperty;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PayloadShapeTest {
    record Line(String sku, int count) {}

    public record Order(
            List<Line> lines,
            Map<String, Line> byName,
            Line gift,
            Optional<String> note,
            BigDecimal total,
            Instant at) {
        public Order() {
            this(
                    List.of(new Line("a\"", 2)),
                    Map.of("b", new Line(null, 0)),
                    null,
                    Optional.empty(),
                    new BigDecimal("1.50"),
                    Instant.EPOCH);
        }
    }

    public record Renamed(@JsonbProperty("order_id") String id) {}

    public record RenamedWithLines(
            @JsonbProperty("order_id") String id, List<Line> lines) {}

    public record Box<T>(T content) {}

    public record Boxed(Box<String> box) {}

    public interface Payment {}

    public record Paid(List<Payment> payments) {}

    @Test
    void recordsThatAreNotPublicOrHaveSeveralConstructorsAreReadBackWhole() {
        assertThat(new PayloadShape("It", Order.class).hasAwkwardRecord()).isTrue();
        assertThat(new RecordReader().json.fromJson(EventJson.create().toJson(new Order()), Order.class))
                .isEqualTo(new Order());
        assertThat(new RecordReader().json.fromJson("{\"unknown\": 1}", Line.class))
                .isEqualTo(new Line(null, 0));
    }

    @Test
    void anOrdinaryRecordIsLeftToJsonb() {
        assertThat(new PayloadShape("It", Renamed.class).hasAwkwardRecord()).isFalse();
    }

    @Test
    void whatCouldNotBeReadIsRefusedAtAnyDepth() {
        assertThatThrownBy(() -> new PayloadShape("It", RenamedWithLines.class))
                .hasMessageContainingAll("$Line in it", "make it public");
        assertThatThrownBy(() -> new PayloadShape("It", Boxed.class))
                .hasMessageContainingAll("$Box in it", "concrete types");
        assertThatThrownBy(() -> new PayloadShape("It", Paid.class))
                .hasMessageContainingAll("$Payment in it", "@JsonbTypeInfo");
    }
}
