package dev.outboxee.jpa.internal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.Outbox;
import dev.outboxee.spi.EventJson;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each value with a snowman is sensitive, and the paths must cover every place where JSON-B puts one. */
public class SensitivePathsTest {
    public interface Payment {}

    public record Card(@Outbox.Sensitive String number, String brand) implements Payment {}

    public record Link(@Outbox.Sensitive String name, Link next) {}

    public static class Person {
        @Outbox.Sensitive
        @JsonbProperty("e/mail")
        String email = "☃";

        @Outbox.Sensitive
        String phone = "☃";

        String town = "Oslo";

        @JsonbProperty("tel")
        public String getPhone() {
            return phone;
        }

        public Card getSpare() {
            return new Card("☃", "spare");
        }
    }

    public static class Customer extends Person {
        @JsonbTypeAdapter(Flatten.class)
        Card flat = new Card("☃", "flat");
    }

    public static class Flatten implements JsonbAdapter<Card, String> {
        @Override
        public String adaptToJson(Card card) {
            return card.brand() + card.number();
        }

        @Override
        public Card adaptFromJson(String text) {
            throw new UnsupportedOperationException();
        }
    }

    @Outbox("all")
    @SuppressWarnings("ArrayRecordComponent") // Users write them.
    public record Everything(
            @Outbox.Key @Outbox.Sensitive String email,
            @Outbox.Tenant String shop,
            @Outbox.Header("ip") @Outbox.Sensitive String address,
            Customer customer,
            Payment payment,
            List<List<Card>> lists,
            Map<String, Object> byName,
            Card[] array,
            Optional<Card> optional,
            Link chain,
            @Outbox.Sensitive List<String> codes) {}

    @Test
    void everySensitiveValueIsFoundAndNoOther() {
        Card card = new Card("☃", "visa");
        Everything event = new Everything(
                "☃",
                "shop",
                "☃",
                new Customer(),
                card,
                List.of(List.of(card)),
                Map.of("x", card),
                new Card[] {card},
                Optional.of(card),
                new Link("☃", new Link("☃", null)),
                List.of("☃"));
        Set<String> paths = new HashSet<>();

        new SensitivePaths().collect(event, paths);

        assertThat(paths)
                .containsExactlyInAnyOrder(
                        "$/email",
                        "$/address",
                        "$/customer/e~1mail",
                        "$/customer/tel",
                        "$/customer/spare/number",
                        "$/customer/flat",
                        "$/payment/number",
                        "$/lists/*/*/number",
                        "$/byname/*/number",
                        "$/array/*/number",
                        "$/optional/number",
                        "$/chain/name",
                        "$/chain/next/name",
                        "$/codes");
        assertThat(EventJson.create().toJson(event).chars().filter(c -> c == '☃'))
                .hasSameSizeAs(paths);
        assertThat(new EventType(Everything.class).sensitiveLabels).containsExactly("header ip", "key");
    }
}
