package dev.outboxee.spi;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.config.PropertyVisibilityStrategy;
import jakarta.json.bind.serializer.JsonbDeserializer;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The JSON binding that both writes and reads payloads. */
public final class EventJson {

    private EventJson() {}

    /** Makes a binding that also sees private fields, which JSON-B would otherwise drop without a word. */
    public static Jsonb create(JsonbDeserializer<?>... readers) {
        return JsonbBuilder.create(
                new JsonbConfig().withDeserializers(readers).withPropertyVisibilityStrategy(new AllFields()));
    }

    private static final class AllFields implements PropertyVisibilityStrategy {
        @Override
        public boolean isVisible(Field field) {
            return !field.isSynthetic();
        }

        @Override
        public boolean isVisible(Method method) {
            // The accessors of a record that is not public are out of the binding's reach until they are opened.
            return Modifier.isPublic(method.getModifiers()) && method.trySetAccessible();
        }
    }
}
