package dev.outboxee.support;

import dev.outboxee.spi.Settings;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Settings from {@code key=value} lines. */
public final class TestSettings {

    private TestSettings() {}

    public static Settings of(String... lines) {
        Map<String, String> values = Arrays.stream(lines)
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last));
        return new Settings(key -> Optional.ofNullable(values.get(key)));
    }
}
