package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.EventJson;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.serializer.DeserializationContext;
import jakarta.json.bind.serializer.JsonbDeserializer;
import jakarta.json.stream.JsonParser;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads records through their canonical constructors. JSON-B cannot, if a record is not public or has a second one. */
final class RecordReader implements JsonbDeserializer<Record> {
    final Jsonb json = EventJson.create(this);

    @Override
    public Record deserialize(JsonParser parser, DeserializationContext context, Type type) {
        JsonObject object = parser.getObject();
        Class<? extends Record> record = ((Class<?>) type).asSubclass(Record.class);
        RecordComponent[] components = record.getRecordComponents();
        Object[] values = new Object[components.length];
        Arrays.setAll(values, i -> read(components[i], object.getOrDefault(components[i].getName(), JsonValue.NULL)));
        try {
            Constructor<? extends Record> canonical = record.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new JsonbException("The constructor of " + record.getName() + " failed", e);
        }
    }

    private @Nullable Object read(RecordComponent component, JsonValue value) {
        if (value.equals(JsonValue.NULL)
                && (component.getType().isPrimitive() || component.getType().isRecord())) {
            return Array.get(Array.newInstance(component.getType(), 1), 0);
        }
        return json.fromJson(value.toString(), component.getGenericType());
    }
}
