package dev.outboxee.timer.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.Vendor;
import dev.outboxee.timer.internal.engine.Simulation.Action;
import dev.outboxee.timer.internal.engine.Simulation.Step;
import java.sql.SQLException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;

class GuaranteesPropertyTest {

    @Property(tries = 90, seed = "20270105", shrinking = ShrinkingMode.BOUNDED)
    void nothingIsLostInventedReorderedOrRunTwiceAtOnce(
            @ForAll("vendors") Vendor vendor, @ForAll("scripts") List<Step> script, @ForAll long seed)
            throws SQLException {
        try (Simulation simulation = new Simulation(vendor, script, seed)) {
            assertThat(simulation.play()).isEmpty();
        }
    }

    @Provide
    Arbitrary<Vendor> vendors() {
        return Arbitraries.of(Vendor.requested());
    }

    @Provide
    Arbitrary<List<Step>> scripts() {
        Arbitrary<Action> actions = Arbitraries.frequency(
                Tuple.of(10, Action.COMMIT),
                Tuple.of(4, Action.STALL),
                Tuple.of(4, Action.END_STALLED),
                Tuple.of(30, Action.STEP),
                Tuple.of(10, Action.POLL),
                Tuple.of(25, Action.WORK),
                Tuple.of(10, Action.SHORT_WAIT),
                Tuple.of(1, Action.LONG_WAIT),
                Tuple.of(1, Action.CRASH),
                Tuple.of(2, Action.REPLAY),
                Tuple.of(1, Action.DISCARD));
        return Combinators.combine(
                        actions, Arbitraries.integers().between(0, 99).withDistribution(RandomDistribution.uniform()))
                .as(Step::new)
                .list()
                .ofMinSize(100)
                .ofMaxSize(300)
                .withoutEdgeCases();
    }
}
