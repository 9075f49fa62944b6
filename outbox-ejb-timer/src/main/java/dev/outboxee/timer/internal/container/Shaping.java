package dev.outboxee.timer.internal.container;

import dev.outboxee.Delivery;
import dev.outboxee.DeliveryFilter;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.timer.internal.engine.Skip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A destination's pinned versions and its filter. */
final class Shaping {
    private static final Pattern PIN =
            Pattern.compile("(?i)([a-z0-9._-]+)(?:\\s*=\\s*|\\s+)v?([1-9]\\d{0,8})(?:\\s+for\\s+tenant\\s+(.+))?");

    private record Pin(String topic, int version, @Nullable String tenant) {}

    /** The highest version of each pinned topic that this node can convert. Higher ones are left to newer nodes. */
    final Map<String, Integer> limits = new HashMap<>();

    private final List<Pin> pins = new ArrayList<>();
    private final Conversions conversions;
    private final @Nullable DeliveryFilter filter;

    Shaping(Settings settings, Conversions conversions, List<DeliveryFilter> filters) {
        this.conversions = conversions;
        for (String text :
                settings.own("versions").map(list -> list.split(",", -1)).orElse(new String[0])) {
            Matcher pin = PIN.matcher(text.strip());
            if (!pin.matches()) {
                throw settings.refusal(
                        "versions",
                        "is not valid; list topics and versions, as in \"order.placed=1 for tenant acme, order.placed=2\"");
            }
            pins.add(new Pin(pin.group(1), Integer.parseInt(pin.group(2)), pin.group(3)));
        }
        pins.sort(Comparator.comparing(pin -> pin.tenant() == null));
        for (Pin pin : pins) {
            conversions.check(pin.topic(), pin.version(), settings.key("versions"));
            limits.merge(
                    pin.topic(), conversions.highest(pin.topic(), pin.version(), settings.key("versions")), Math::min);
        }
        filter = settings.own("filter")
                .map(name -> {
                    List<DeliveryFilter> named = filters.stream()
                            .filter(bean -> bean.name().equalsIgnoreCase(name))
                            .toList();
                    if (named.size() != 1) {
                        throw settings.refusal(
                                "filter",
                                "must name exactly one DeliveryFilter bean, and there are "
                                        + filters.stream()
                                                .map(DeliveryFilter::name)
                                                .sorted()
                                                .toList());
                    }
                    return named.get(0);
                })
                .orElse(null);
    }

    StoredEvent pinned(StoredEvent event) {
        for (Pin pin : pins) {
            if (pin.topic().equals(event.topic())
                    && (pin.tenant() == null || pin.tenant().equals(event.tenant()))) {
                return conversions.convert(event, pin.topic(), pin.version());
            }
        }
        return event;
    }

    /** Returns the delivery, or throws {@link Skip}. */
    Delivery filtered(Delivery delivery) {
        if (filter != null && !filter.accepts(delivery)) {
            throw new Skip("Left out by the filter " + filter.name());
        }
        return delivery;
    }
}
