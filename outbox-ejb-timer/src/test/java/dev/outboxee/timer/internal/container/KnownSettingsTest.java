package dev.outboxee.timer.internal.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.spi.Retention;
import dev.outboxee.spi.Settings;
import dev.outboxee.support.Checkout;
import dev.outboxee.support.TestSettings;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownSettingsTest {
    private static final List<String> ALL = Stream.of(
                    KnownSettings.APPLICATION, KnownSettings.INHERITED, KnownSettings.OWN)
            .flatMap(List::stream)
            .toList();

    @Test
    void theReferenceListsExactlyTheKnownSettings() throws IOException {
        Stream<String> listed = Files.readAllLines(Checkout.path("docs/settings.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .flatMap(line -> found("`([a-z.-]*[a-z])`", line.split("\\|", -1)[1]));
        assertThat(listed).containsExactlyInAnyOrderElementsOf(ALL);
    }

    @Test
    void theCodeReadsExactlyTheKnownSettings() throws IOException {
        StringBuilder code = new StringBuilder();
        for (String module : List.of("api", "jpa", "ejb-timer", "webhook", "kafka", "jms", "admin")) {
            try (Stream<Path> files = Files.walk(Checkout.path("outbox-" + module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    code.append(Files.readString(file));
                }
            }
        }
        String reads =
                "(?:(?:[sS]ettings(?:\\(\\))?|target)\\s*\\.(?:text|own|flag|choice|count|bytes|duration|rate)|return bytes|SETTING =)[(\\s]+\"(?:outbox\\.)?([a-z.-]+)\"";
        assertThat(found(reads, code.toString())).hasSameElementsAs(ALL);
    }

    @ParameterizedTest
    @CsvSource({
        "outbox.pol-interval, outbox.poll-interval",
        "outbox.poll_interval, outbox.poll-interval",
        "Outbox.Lease, outbox.lease",
        "outbox.retry.maxAttempts, outbox.retry.max-attempts",
        "outbox.destination.mial.lease, outbox.destination.mail.lease",
        "outbox.topics.order.placed.mod, outbox.topic.order.placed.mode",
        "OUTBOX_RETENSION, OUTBOX_RETENTION"
    })
    void anUnknownKeyIsReportedWithTheNearestRealOne(String key, String nearest) {
        assertThat(check(key, "1")).singleElement().asString().startsWith(key).endsWith("the nearest is " + nearest);
    }

    @Test
    void realKeysPassAndABadModeIsRefused() {
        Stream.of(
                        "outbox.lease",
                        "OUTBOX_DESTINATION_MAIL_RETRY_MAX_DELAY",
                        "outbox.destination.hook.url",
                        "OUTBOX_TOPIC_ORDER_PLACED_MODE")
                .forEach(key -> assertThat(check(key, " On For 10 % ,OFF\r")).isEmpty());
        assertThatThrownBy(() -> check("outbox.topic.a.mode", "on for 10%"))
                .hasMessageStartingWith("outbox.topic.a.mode is not a mode");
    }

    @net.jqwik.api.Property(tries = 200, seed = "6")
    void caseSpacesAndLineEndsChangeNoValue(@net.jqwik.api.ForAll long seed) {
        String[] clean = {
            "outbox.lease=20s",
            "outbox.delivery.timeout=PT1M",
            "outbox.ordered=false",
            "outbox.rate=5/10m",
            "outbox.concurrency=7",
            "outbox.dispatcher.prefetch-size=4MiB",
            "outbox.archive=true",
            "outbox.retention=3d",
            "outbox.tenant-rate=none"
        };
        Random random = new Random(seed);
        String[] typed = Arrays.stream(clean)
                .map(line -> line.split("=", 2))
                .map(pair -> pair[0] + "=" + " ".repeat(random.nextInt(3))
                        + pair[1].chars()
                                .mapToObj(c -> Character.toString(
                                        random.nextBoolean() ? Character.toUpperCase(c) : Character.toLowerCase(c)))
                                .collect(Collectors.joining())
                        + List.of("", " ", "\t", "\r", " \r\n").get(random.nextInt(5)))
                .toArray(String[]::new);
        assertThat(read(TestSettings.of(typed))).isEqualTo(read(TestSettings.of(clean)));
    }

    private static List<Object> read(Settings settings) {
        return List.of(
                NodeSettings.read(settings),
                Policy.read(settings, NodeSettings.read(settings)),
                Retention.read(settings));
    }

    private static List<String> check(String key, String value) {
        return KnownSettings.check(
                Map.of(key, value), key.startsWith("OUTBOX_") ? Set.of(key) : Set.of(), Set.of("mail"), Set.of("hook"));
    }

    private static Stream<String> found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
