package dev.outboxee.testkit;

import static java.util.Objects.requireNonNull;

import dev.outboxee.Outbox;
import dev.outboxee.Upcaster;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Topics;
import dev.outboxee.timer.internal.container.Conversions;
import dev.outboxee.timer.internal.container.HandlerDestinations;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Keeps an example payload for each topic and version, as {@code <topic>/v<version>.json} in a folder under version control.
 * An event class that can no longer read them whole has changed in a way that needs a new version.
 */
public final class EventExamples {
    private final Path folder;
    private final Conversions conversions;

    /** The upcasters are the application's. */
    public EventExamples(Path folder, Upcaster... upcasters) {
        this.folder = folder;
        this.conversions = new Conversions(List.of(upcasters), List.of());
    }

    /**
     * Checks each event's class against every stored version. Give events with all their fields filled in.
     *
     * @throws AssertionError if a field was removed, renamed or given another type, or an upcaster is missing; and after writing an
     *     example that was missing, so that a build never passes on one that nobody has committed
     */
    public void check(Object... examples) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Object example : examples) {
            Outbox outbox = Topics.of(example.getClass());
            SortedMap<Integer, String> stored = stored(outbox);
            if (!stored.containsKey(outbox.version())) {
                Path file = Files.createDirectories(folder.resolve(outbox.value()))
                        .resolve("v" + outbox.version() + ".json");
                Files.writeString(file, JsonText.indented(json(example)) + "\n");
                problems.add("Wrote " + file + "; review it, commit it and run again");
            }
            stored.forEach((version, payload) -> {
                String subject = example.getClass().getSimpleName() + " against version " + version + " of "
                        + outbox.value() + ": ";
                try {
                    breaks(example.getClass(), outbox, version, payload)
                            .forEach(change -> problems.add(subject
                                    + change
                                    + (version == outbox.version()
                                            ? "; undo that, or raise the version and add an Upcaster"
                                            : "; mend the Upcaster")));
                } catch (RuntimeException e) {
                    problems.add(subject
                            + e.getMessage()
                            + (version == outbox.version()
                                    ? "; undo the change, or raise the version and add an Upcaster"
                                    : ""));
                }
            });
        }
        if (!problems.isEmpty()) {
            throw new AssertionError(String.join("\n", problems));
        }
    }

    /** Writes a Markdown page for consumers, with each event's fields and the stored example of each version. */
    public void writeCatalogue(Path file, Class<?>... events) throws IOException {
        StringBuilder page = new StringBuilder("# Events\n");
        for (Class<?> event : Arrays.stream(events)
                .sorted(Comparator.comparing(type -> Topics.of(type).value()))
                .toList()) {
            Outbox outbox = Topics.of(event);
            page.append("\n## ")
                    .append(outbox.value())
                    .append("\n\nVersion ")
                    .append(outbox.version())
                    .append(".\n\n")
                    .append(Fields.table(event));
            stored(outbox).forEach((version, payload) -> page.append("\n### Version ")
                    .append(version)
                    .append("\n\n```json\n")
                    .append(payload.strip())
                    .append("\n```\n"));
        }
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Files.writeString(file, page);
    }

    private List<String> breaks(Class<?> type, Outbox outbox, int version, String payload) {
        StoredEvent old = new StoredEvent(
                new UUID(0, 0), outbox.value(), null, null, version, Instant.EPOCH, null, payload, Map.of());
        String current =
                conversions.convert(old, outbox.value(), outbox.version()).payload();
        List<String> changes = new ArrayList<>();
        compare(
                "$",
                JsonText.parse("The example", current),
                json(HandlerDestinations.reader(type).fromJson(current, type)),
                changes);
        return changes;
    }

    /** Fields may be added, and nothing else may differ. */
    private static void compare(String place, JsonValue before, JsonValue after, List<String> changes) {
        if (before instanceof JsonObject old && after instanceof JsonObject now) {
            old.forEach((name, value) ->
                    compare(place + "/" + name, value, now.getOrDefault(name, JsonValue.NULL), changes));
        } else if (before instanceof JsonArray old && after instanceof JsonArray now && old.size() == now.size()) {
            // A set comes back in any order.
            for (int i = 0; i < old.size(); i++) {
                if (!now.contains(old.get(i))) {
                    compare(place + "/" + i, old.get(i), now.get(i), changes);
                }
            }
        } else if ((before instanceof JsonNumber old && after instanceof JsonNumber now)
                ? old.bigDecimalValue().compareTo(now.bigDecimalValue()) != 0
                : !before.equals(after)) {
            changes.add(place
                    + (after.equals(JsonValue.NULL) ? " is lost" : " was " + before + " and comes back as " + after));
        }
    }

    private static JsonValue json(Object event) {
        return JsonText.parse("The event", EventJson.create().toJson(event));
    }

    /** Examples stay under a topic's former names too. */
    private SortedMap<Integer, String> stored(Outbox outbox) throws IOException {
        SortedMap<Integer, String> stored = new TreeMap<>();
        for (Path topic : Topics.names(outbox).stream()
                .map(folder::resolve)
                .filter(Files::isDirectory)
                .toList()) {
            try (Stream<Path> files = Files.list(topic)) {
                for (Path file : files.filter(
                                path -> path.getFileName().toString().matches("v\\d{1,9}\\.json"))
                        .toList()) {
                    stored.putIfAbsent(
                            Integer.valueOf(file.getFileName().toString().replaceAll("\\D", "")),
                            Files.readString(file).replace("\uFEFF", "").replace("\r\n", "\n"));
                }
            }
        }
        return stored;
    }
}
