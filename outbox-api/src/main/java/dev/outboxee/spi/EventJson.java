package dev.outboxee.spi;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.config.PropertyVisibilityStrategy;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The JSON binding that both writes and reads payloads. */
public final class EventJson {

    private EventJson() {}

    /** Makes a binding that also sees private fields, which JSON-B would otherwise drop without a word. */
    public static Jsonb create() {
        return JsonbBuilder.create(new JsonbConfig().withPropertyVisibilityStrategy(new AllFields()));
    }

    private static final class AllFields implements PropertyVisibilityStrategy {
        @Override
        public boolean isVisible(Field field) {
            return !field.isSynthetic();
        }

        @Override
        public boolean isVisible(Method method) {
            return Modifier.isPublic(method.getModifiers());
        }
    }
}
