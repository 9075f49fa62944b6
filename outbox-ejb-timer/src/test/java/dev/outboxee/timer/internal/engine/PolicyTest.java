package dev.outboxee.timer.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Rules;
import dev.outboxee.spi.Settings;
import dev.outboxee.support.TestSettings;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 31, 64, 10_000, Integer.MAX_VALUE})
    void theDelayIsPositiveAndCapped(int attempt) {
        Backoff backoff = read().backoff();
        Duration longest = attempt == 1 ? Duration.ofSeconds(1) : Duration.ofHours(1);

        assertThat(backoff.after(attempt, 0)).isEqualTo(longest);
        assertThat(backoff.after(attempt, 0.999))
                .isBetween(longest.multipliedBy(4).dividedBy(5), longest.minusMillis(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"90s", " 90 S\r", "90000ms", "PT1M30S", "pt90s"})
    void aDurationIsReadHoweverItIsTyped(String text) {
        assertThat(read("outbox.delivery.timeout=" + text).timeout()).isEqualTo(Duration.ofSeconds(90));
    }

    @Test
    void aDestinationsOwnSettingComesFirst() {
        Rules rules = read(
                        "outbox.rate=5/s",
                        "outbox.destination.mail.rate=600 / 10m",
                        "outbox.destination.other.lease=1h",
                        "outbox.ordered=FALSE")
                .rules();

        assertThat(rules)
                .isEqualTo(new Rules(
                        Duration.ofSeconds(15),
                        false,
                        false,
                        new Rate(600, Duration.ofMinutes(10)),
                        null,
                        Duration.ofDays(1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            outbox.retry.initial-delay=2h | outbox.retry.initial-delay (2h) exceeds outbox.retry.max-delay (1h); lower the first or raise the second
            outbox.lease=15 | outbox.lease (15) is not a duration
            outbox.lease=10ms | outbox.lease (10ms) is out of range; write a duration from 1s
            outbox.poll-interval=999999999999d | outbox.poll-interval (999999999999d) is out of range
            outbox.dispatcher.enabled=ture | outbox.dispatcher.enabled (ture) is not a choice; write true or false
            outbox.retry.max-attempts=0 | outbox.retry.max-attempts (0) is not valid
            outbox.destination.mail.rate=fast | outbox.destination.mail.rate (fast) is not a rate
            outbox.rate=0/s | outbox.rate (0/s) is not a rate
            outbox.concurrency=200 | outbox.concurrency (200) exceeds half of outbox.dispatcher.workers (256)
            outbox.tenant-concurrency=65 | outbox.tenant-concurrency (65) exceeds outbox.concurrency (64)
            outbox.dispatcher.prefetch-size=1TB | outbox.dispatcher.prefetch-size (1TB) is not valid
            """)
    void aBadSettingIsRefusedWithItsKeyValueAndRule(String setting, String message) {
        assertThatThrownBy(() -> read(setting))
                .isInstanceOf(OutboxException.class)
                .hasMessageStartingWith(message);
    }

    private static Policy read(String... lines) {
        Settings settings = TestSettings.of(lines);
        return Policy.read(settings.of("mail"), NodeSettings.read(settings));
    }
}
