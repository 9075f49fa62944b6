package dev.outboxee.testkit;

import static java.util.Objects.requireNonNull;

import dev.outboxee.Outbox;
import dev.outboxee.timer.internal.container.PayloadShape;
import jakarta.json.bind.annotation.JsonbProperty;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes an event class's JSON as a Markdown table. */
final class Fields {
    private static final Map<Class<? extends Annotation>, String> NOTES = Map.of(
            Outbox.Key.class,
            "key",
            Outbox.Tenant.class,
            "tenant",
            Outbox.Sensitive.class,
            "sensitive",
            Outbox.DeduplicationKey.class,
            "deduplication key");

    private final StringBuilder rows =
            new StringBuilder("| Field | Type | May be absent | Notes |\n|---|---|---|---|\n");
    private final Deque<Class<?>> above = new ArrayDeque<>();

    private Fields() {}

    static String table(Class<?> event) {
        Fields fields = new Fields();
        fields.members("", event);
        return fields.rows.toString();
    }

    private void members(String prefix, Class<?> type) {
        above.push(type);
        for (Field field : PayloadShape.fields(type).toList()) {
            JsonbProperty renamed = field.getAnnotation(JsonbProperty.class);
            String path = prefix + (renamed == null || renamed.value().isEmpty() ? field.getName() : renamed.value());
            String notes = NOTES.entrySet().stream()
                    .filter(note -> field.isAnnotationPresent(note.getKey()))
                    .map(Map.Entry::getValue)
                    .sorted()
                    .collect(Collectors.joining(", "));
            rows.append("| `")
                    .append(path)
                    .append("` | ")
                    .append(name(field.getGenericType()))
                    .append(" | ")
                    .append(absent(field))
                    .append(" | ")
                    .append(notes)
                    .append(" |\n");
            descend(path, field.getGenericType());
        }
        above.pop();
    }

    private void descend(String path, Type type) {
        Class<?> raw = raw(type);
        if (element(type) != null) {
            descend(
                    path + (raw == Optional.class ? "" : Map.class.isAssignableFrom(raw) ? ".*" : "[]"),
                    requireNonNull(element(type)));
        } else if (!PayloadShape.builtIn(raw) && !above.contains(raw)) {
            members(path + ".", raw);
        }
    }

    private static String name(Type type) {
        Class<?> raw = raw(type);
        Class<?> boxed = MethodType.methodType(raw).wrap().returnType();
        Type element = element(type);
        if (element != null) {
            return (raw == Optional.class ? "" : Map.class.isAssignableFrom(raw) ? "map of " : "array of ")
                    + name(element);
        }
        if (raw.isEnum()) {
            return Arrays.stream(raw.getEnumConstants())
                    .map(constant -> "`" + ((Enum<?>) constant).name() + "`")
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        return boxed == Boolean.class
                ? "boolean"
                : Number.class.isAssignableFrom(boxed)
                        ? "number"
                        : raw == String.class
                                ? "string"
                                : raw == Object.class
                                        ? "any"
                                        : PayloadShape.builtIn(raw)
                                                        && !raw.getName().startsWith("jakarta.json.")
                                                ? "string (" + raw.getSimpleName() + ")"
                                                : "object";
    }

    /** By JSpecify, or any annotation of the usual names that is kept at run time. JSON-B leaves a null out. */
    private static String absent(Field field) {
        Class<?> owner = field.getDeclaringClass();
        Set<String> marks = names(Stream.of(field, field.getAnnotatedType()));
        Set<String> scope = names(Stream.concat(
                Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getEnclosingClass),
                Stream.of(owner.getPackage(), owner.getModule())));
        if (marks.contains("nullable") || field.getType().getName().startsWith("java.util.Optional")) {
            return "yes";
        }
        return field.getType().isPrimitive()
                        || marks.contains("nonnull")
                        || marks.contains("notnull")
                        || scope.contains("nullmarked")
                ? "no"
                : "not stated";
    }

    private static Set<String> names(Stream<AnnotatedElement> places) {
        return places.flatMap(place -> Arrays.stream(place.getAnnotations()))
                .map(mark -> mark.annotationType().getSimpleName().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    private static Class<?> raw(Type type) {
        return type instanceof ParameterizedType generic
                ? (Class<?>) generic.getRawType()
                : type instanceof Class<?> plain ? plain : Object.class;
    }

    private static @Nullable Type element(Type type) {
        return type instanceof ParameterizedType generic && PayloadShape.builtIn(raw(type))
                ? generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1]
                : raw(type).getComponentType();
    }
}
