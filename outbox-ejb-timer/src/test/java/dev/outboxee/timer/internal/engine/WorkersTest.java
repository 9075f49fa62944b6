package dev.outboxee.timer.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.Settings;
import dev.outboxee.support.TestSettings;
import org.junit.jupiter.api.Test;

class WorkersTest {
    @Test
    void sixtyFourDestinationsThatHangOneAfterAnotherLeaveAWorker() {
        Settings settings = TestSettings.of();
        Workers workers = new Workers(NodeSettings.read(settings));
        Destination destination = Bench.destination("any", settings, false, (event, attempt) -> null);
        assertThat(workers.slots(destination, 0)).isEqualTo(64);

        for (int hung = 0; hung < 64; hung++) {
            workers.add(destination, workers.slots(destination, 0));
        }

        assertThat(workers.slots(destination, 0)).isPositive();
    }
}
