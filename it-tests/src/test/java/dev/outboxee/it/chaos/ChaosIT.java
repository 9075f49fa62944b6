package dev.outboxee.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.it.chaos.Chaos.Fault;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Short by default; {@code scripts/chaos} makes it long. */
class ChaosIT {
    private static final int EVENTS = Integer.getInteger("chaos.events", 6000);
    private static final int FAULTS = Integer.getInteger("chaos.faults", 3);
    private static final Duration SHORT_LEASE = Duration.ofSeconds(4);
    private static final Duration LEASE = Duration.ofSeconds(Long.getLong("chaos.lease", SHORT_LEASE.toSeconds()));

    @Test
    void underFaultsNothingIsLostInventedOrReordered() throws Exception {
        List<Fault> faults = Stream.generate(Fault::values)
                .flatMap(Arrays::stream)
                .limit(FAULTS)
                .toList();
        try (Chaos chaos = new Chaos(LEASE)) {
            Checker.Report report = chaos.run(EVENTS, faults, true);

            assertThat(report.events()).isGreaterThanOrEqualTo(EVENTS);
            assertThat(report)
                    .isEqualTo(new Checker.Report(
                            report.events(), FAULTS, 0, 0, 0, report.duplicated(), 0, report.overlapping(), 0));
        }
    }

    @Test
    void withoutFaultsNothingIsDuplicatedEither() throws Exception {
        try (Chaos chaos = new Chaos(LEASE)) {
            Checker.Report report = chaos.run(EVENTS, List.of(), false);

            assertThat(report.events()).isGreaterThanOrEqualTo(EVENTS);
            assertThat(report).isEqualTo(new Checker.Report(report.events(), 0, 0, 0, 0, 0, 0, 0, 0));
        }
    }

    @Test
    void theCheckerCatchesAClaimThatIgnoresWhatIsInFlight() throws Exception {
        try (Chaos chaos = new Chaos(SHORT_LEASE)) {
            Checker.Report report = chaos.sabotage("common.sql", "status = 'delivering' AND lane", "FALSE AND lane")
                    .run(4000, List.of(), true);

            assertThat(report.reordered()).isPositive();
            assertThat(report.unexplainedOverlaps()).isPositive();
        }
    }

    @Test
    void theCheckerCatchesAResultThatIsRecordedWithoutItsToken() throws Exception {
        try (Chaos chaos = new Chaos(SHORT_LEASE)) {
            // The late failure is then retried too long after the thaw to be excused by it.
            Checker.Report report = chaos.sabotage("postgresql.sql", " AND COALESCE(d.lease_token, 0) = o.token", "")
                    .settings("outbox.retry.initial-delay=2s")
                    .run(4000, List.of(Fault.FREEZE, Fault.FREEZE), true);

            assertThat(report.unexplainedDuplicates()).isPositive();
        }
    }
}
