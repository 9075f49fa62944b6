package dev.outboxee.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.Vendor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks only that the comparison still runs. A lost, repeated or reordered event of ours would make it throw. */
class BenchmarksIT {
    @Test
    void aTinyDrainEndsWithAChartOfEveryContender() throws Exception {
        boolean peers = Vendor.requested().contains(Vendor.POSTGRESQL);
        Path chart = Path.of("target", "drain.svg");
        Files.deleteIfExists(chart);

        Benchmarks.main(new String[] {
            "drain", "database=" + (peers ? "postgresql" : "h2"), "events=200", "keys=20", "runs=1", "warm-ups=0"
        });

        assertThat(chart)
                .content()
                .contains(
                        peers
                                ? List.of("Outbox EE", "db-scheduler", "Namastack", "Textbook poller", "Raw SQL floor")
                                : List.of("Outbox EE"));
    }
}
