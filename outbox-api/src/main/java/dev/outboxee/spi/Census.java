package dev.outboxee.spi;

import dev.outboxee.admin.Depth;
import dev.outboxee.admin.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The open deliveries, as they were counted at one time by the database's clock. */
public record Census(Instant at, List<Line> lines) {
    /** The deliveries of one destination, topic and status. */
    public record Line(String destination, String topic, Status status, Depth depth) {}

    /** The sums of the lines that give the same key. */
    public <K> Map<K, Depth> by(Function<Line, K> key) {
        return lines.stream().collect(Collectors.toMap(key, Line::depth, Depth::plus));
    }

    public Depth total() {
        return lines.stream().map(Line::depth).reduce(Depth.NONE, Depth::plus);
    }

    /** The events that nothing subscribes to, by topic. */
    public Map<String, Long> unrouted() {
        return lines.stream()
                .filter(line -> line.destination().startsWith(Registry.UNROUTED))
                .collect(Collectors.toMap(
                        Line::topic,
                        line -> line.depth().pending() + line.depth().scheduled(),
                        Long::sum,
                        TreeMap::new));
    }
}
