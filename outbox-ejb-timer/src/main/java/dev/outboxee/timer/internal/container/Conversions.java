package dev.outboxee.timer.internal.container;

import dev.outboxee.Downcaster;
import dev.outboxee.OutboxException;
import dev.outboxee.PermanentFailure;
import dev.outboxee.Upcaster;
import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Text;
import jakarta.json.JsonObject;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Takes payloads between schema versions, a step at a time. */
public final class Conversions {
    private record Step(String topic, int from, int to) {}

    private final Map<Step, UnaryOperator<JsonObject>> steps = new HashMap<>();

    public Conversions(List<Upcaster> upcasters, List<Downcaster> downcasters) {
        upcasters.forEach(up -> add("Upcaster", new Step(up.topic(), up.from(), up.from() + 1), up::upcast));
        downcasters.forEach(
                down -> add("Downcaster", new Step(down.topic(), down.from(), down.from() - 1), down::downcast));
    }

    /** The event in that version. The topic is the one that the steps name, which may be newer than the event's. */
    public StoredEvent convert(StoredEvent event, String topic, int version) {
        if (event.schemaVersion() == version) {
            return event;
        }
        List<UnaryOperator<JsonObject>> chain = new ArrayList<>();
        int direction = Integer.signum(version - event.schemaVersion());
        for (int at = event.schemaVersion(); at != version; at += direction) {
            UnaryOperator<JsonObject> step = steps.get(new Step(topic, at, at + direction));
            if (step == null) {
                throw new PermanentFailure("There is no " + (direction > 0 ? "Upcaster" : "Downcaster") + " for "
                        + topic + " from version " + at + "; deploy one, and replay");
            }
            chain.add(step);
        }
        try {
            JsonObject payload = JsonText.parse("The payload", event.payload()).asJsonObject();
            for (UnaryOperator<JsonObject> step : chain) {
                payload = step.apply(payload);
            }
            return event.withPayload(version, payload.toString());
        } catch (RuntimeException e) {
            throw new PermanentFailure(
                    "Version " + event.schemaVersion() + " of " + topic + " could not be converted to " + version, e);
        }
    }

    /** Refuses upcasters that begin and then stop short of the version, and warns if they do not begin at 1. */
    void check(String topic, int version, String reader) {
        int lowest = reach(topic, version, -1);
        if (steps.keySet().stream()
                .anyMatch(step -> step.topic().equals(topic) && step.to() > step.from() && step.from() < lowest)) {
            throw new OutboxException(reader + " takes version " + version + " of " + topic
                    + ", and the chain has a gap; add an Upcaster from version " + (lowest - 1));
        }
        if (lowest > 1) {
            System.getLogger("dev.outboxee")
                    .log(
                            Level.WARNING,
                            reader + " takes version " + version + " of " + topic
                                    + ", and there is no Upcaster from version " + (lowest - 1)
                                    + ", so any stored event below version " + lowest + " becomes a dead letter");
        }
    }

    /** The highest version that can be taken back to this one. It refuses downcasters that stop short of it. */
    int highest(String topic, int version, String reader) {
        int highest = reach(topic, version, 1);
        if (steps.keySet().stream()
                .anyMatch(step -> step.topic().equals(topic) && Math.max(step.from(), step.to()) > highest)) {
            throw new OutboxException(reader + " pins version " + version + " of " + topic
                    + ", and the chain has a gap; add a Downcaster from version " + (highest + 1));
        }
        return highest;
    }

    private int reach(String topic, int version, int direction) {
        int far = version;
        while (steps.containsKey(new Step(topic, far + direction, far))) {
            far += direction;
        }
        return far;
    }

    private void add(String kind, Step step, UnaryOperator<JsonObject> change) {
        Text.name("The topic of a " + kind + " bean", step.topic(), Text.MAX_TOPIC);
        if (Math.min(step.from(), step.to()) < 1) {
            throw new OutboxException("The " + kind + " for " + step.topic() + " goes from version " + step.from()
                    + " to " + step.to() + "; count versions from 1");
        }
        if (steps.put(step, change) != null) {
            throw new OutboxException(
                    "Two " + kind + " beans take " + step.topic() + " from version " + step.from() + "; remove one");
        }
    }
}
