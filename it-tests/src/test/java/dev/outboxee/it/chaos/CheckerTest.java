package dev.outboxee.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.it.chaos.Journal.Kind;
import dev.outboxee.it.chaos.Journal.Line;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Entries 1 and 2 belong to one account. Each step is a kind, a process and an entry, ten seconds after the last. */
class CheckerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        START 1 1, DONE 1 1, START 2 2, DONE 2 2                           | 0 0 0 0 0 0 0
        START 1 1, DONE 1 1, START 1 2, FAILED 1 2                         | 1 0 0 0 0 0 0
        START 1 1, DONE 1 1, START 1 2, DONE 1 2, START 1 3, DONE 1 3      | 0 1 0 0 0 0 0
        START 1 2, DONE 1 2, START 1 1, DONE 1 1                           | 0 0 1 0 0 0 0
        START 1 1, DONE 1 1, START 2 1, DONE 2 1                           | 1 0 0 1 1 0 0
        START 1 1, DONE 1 1, FAULT 1 0, DEAD 1 0, START 2 1, DONE 2 1      | 1 0 0 1 0 0 0
        START 1 1, DONE 1 1, FAULT 3 0, DEAD 3 0, START 2 1, DONE 2 1      | 1 0 0 1 1 0 0
        START 1 1, START 2 1, DONE 2 1, DONE 1 1                           | 1 0 0 0 0 1 1
        START 1 1, FAULT 1 0, START 2 1, DONE 2 1, MENDED 1 0, DONE 1 1    | 1 0 0 0 0 1 0
        """)
    void eachKindOfFindingIsCounted(String steps, String findings) {
        List<Line> journal = new ArrayList<>();
        for (String step : steps.split(", ", -1)) {
            String[] words = step.split(" ", -1);
            journal.add(new Line(
                    Kind.valueOf(words[0]),
                    10_000L * journal.size(),
                    Long.parseLong(words[1]),
                    1,
                    words[2].equals("0") ? "-" : "mail",
                    Long.parseLong(words[2])));
        }
        Checker.Report report = new Checker(
                        Map.of(1L, new Checker.Entry(7, 1), 2L, new Checker.Entry(7, 2)),
                        journal,
                        Duration.ofSeconds(15))
                .check(List.of("mail"));

        assertThat(Stream.of(
                                report.lost(),
                                report.phantom(),
                                report.reordered(),
                                report.duplicated(),
                                report.unexplainedDuplicates(),
                                report.overlapping(),
                                report.unexplainedOverlaps())
                        .map(String::valueOf))
                .containsExactly(findings.split(" ", -1));
    }
}
