package dev.outboxee.jpa.internal.capture;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Masks;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where in an event's JSON its {@link Outbox.Sensitive} values are. It follows the instance and not the class, since a
 * field may hold any subtype. The paths are stored with the event, so that masking needs no class.
 */
final class SensitivePaths {
    private static final Pattern GETTER = Pattern.compile("^(get|is)(?=\\p{Lu})");

    /**
     * A property that is sensitive, or that may hold something sensitive.
     *
     * @param opaque whether custom code writes it, so that nothing is known of its shape
     */
    private record Property(Set<String> steps, AccessibleObject reader, boolean sensitive, boolean opaque) {}

    private record Shape(List<Property> properties, boolean opaque) {}

    private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

    void collect(Object event, Set<String> found) {
        walk(event, Masks.ROOT, found, Collections.newSetFromMap(new IdentityHashMap<>(4)));
    }

    /** What a field and its getter have in common. */
    static String stem(Member member) {
        return name(member).toLowerCase(Locale.ROOT);
    }

    private void walk(@Nullable Object value, String path, Set<String> found, Set<Object> above) {
        if (value == null || plain(value.getClass()) || !above.add(value)) {
            return;
        }
        if (value instanceof Optional<?> optional) {
            walk(optional.orElse(null), path, found, above);
        } else if (value instanceof Map<?, ?> || value instanceof Collection<?> || value instanceof Object[]) {
            String each = path + "/*";
            Collection<?> items = value instanceof Map<?, ?> map
                    ? map.values()
                    : value instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) value;
            items.forEach(item -> walk(item, each, found, above));
        } else {
            Shape shape = shapes.computeIfAbsent(value.getClass(), SensitivePaths::shape);
            for (Property property : shape.properties()) {
                for (String step : property.steps()) {
                    String place = shape.opaque() ? path : path + step;
                    if (property.sensitive()) {
                        found.add(place);
                    } else if (shape.opaque() || property.opaque()) {
                        Set<String> inside = new HashSet<>();
                        walk(read(property, value), place, inside, above);
                        inside.forEach(any -> found.add(place));
                    } else {
                        walk(read(property, value), place, found, above);
                    }
                }
            }
        }
        above.remove(value);
    }

    private static Shape shape(Class<?> type) {
        List<Class<?>> owners = Stream.concat(
                        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass),
                        EventType.interfaces(type))
                .filter(owner -> !builtIn(owner))
                .toList();
        // A getter comes before its field, since JSON-B prefers it.
        Map<String, List<AccessibleObject>> members = Stream.<AccessibleObject>concat(
                        owners.stream()
                                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                                .filter(SensitivePaths::givesProperty),
                        owners.stream()
                                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                                        && !field.isSynthetic()))
                .collect(Collectors.groupingBy(member -> stem((Member) member)));
        List<Property> properties = new ArrayList<>();
        for (List<AccessibleObject> same : members.values()) {
            AccessibleObject reader = same.get(0);
            boolean sensitive = marked(same, Outbox.Sensitive.class);
            Type declared =
                    reader instanceof Field field ? field.getGenericType() : ((Method) reader).getGenericReturnType();
            if (!marked(same, JsonbTransient.class) && (sensitive || (!plain(declared) && reader.trySetAccessible()))) {
                properties.add(new Property(steps(same), reader, sensitive, custom(same)));
            }
        }
        return new Shape(properties, custom(owners));
    }

    private static boolean givesProperty(Method method) {
        return method.getParameterCount() == 0
                && !Modifier.isStatic(method.getModifiers())
                && !method.isBridge()
                && (method.isAnnotationPresent(Outbox.Sensitive.class)
                        || method.isAnnotationPresent(JsonbProperty.class)
                        || (Modifier.isPublic(method.getModifiers())
                                && GETTER.matcher(method.getName()).find()));
    }

    /** Every name that the property may have in the JSON. */
    private static Set<String> steps(List<AccessibleObject> same) {
        Set<String> renamed = same.stream()
                .map(member -> member.getAnnotation(JsonbProperty.class))
                .filter(Objects::nonNull)
                .map(JsonbProperty::value)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        Stream<String> names = renamed.isEmpty()
                ? same.stream().map(member -> member instanceof Field field ? field.getName() : stem((Member) member))
                : renamed.stream();
        return names.map(name -> Masks.step(name).toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }

    private static String name(Member member) {
        return GETTER.matcher(member.getName()).replaceFirst("");
    }

    private static boolean custom(List<? extends AnnotatedElement> places) {
        return marked(places, JsonbTypeAdapter.class) || marked(places, JsonbTypeSerializer.class);
    }

    private static boolean marked(List<? extends AnnotatedElement> places, Class<? extends Annotation> annotation) {
        return places.stream().anyMatch(place -> place.isAnnotationPresent(annotation));
    }

    /** Whether no value of the type can have a sensitive part. */
    private static boolean plain(Type type) {
        if (type instanceof ParameterizedType generic) {
            return builtIn((Class<?>) generic.getRawType())
                    && Arrays.stream(generic.getActualTypeArguments()).allMatch(SensitivePaths::plain);
        }
        if (type instanceof Class<?> known) {
            return known.isArray()
                    ? plain(known.getComponentType())
                    : known.isPrimitive()
                            || known.isEnum()
                            || (builtIn(known)
                                    && (Number.class.isAssignableFrom(known)
                                            || (Modifier.isFinal(known.getModifiers())
                                                    && known.getTypeParameters().length == 0
                                                    && known.getEnclosingClass() == null)));
        }
        return false;
    }

    private static boolean builtIn(Class<?> type) {
        return type.getName().startsWith("java.");
    }

    private static @Nullable Object read(Property property, Object owner) {
        try {
            return property.reader() instanceof Field field
                    ? field.get(owner)
                    : ((Method) property.reader()).invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new OutboxException(
                    EventType.subject(owner.getClass()) + " failed to give its "
                            + ((Member) property.reader()).getName() + "; see the cause",
                    e);
        }
    }
}
