package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The application's classes in an event, checked at deployment: otherwise each of its events would be a dead letter. */
public final class PayloadShape {
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private boolean annotated;

    PayloadShape(String subject, Class<?> event) {
        add(event);
        for (Class<?> type : classes) {
            String remedy = remedy(type);
            if (remedy != null) {
                throw new OutboxException(subject + " takes " + event.getName()
                        + (type == event ? "" : " with " + type.getName() + " in it")
                        + ", which JSON-B cannot read back whole; " + remedy);
            }
        }
    }

    /** Whether it takes a {@link RecordReader}. */
    boolean hasAwkwardRecord() {
        return classes.stream().anyMatch(PayloadShape::awkward);
    }

    private @Nullable String remedy(Class<?> type) {
        if (type.isRecord()) {
            if (type.getTypeParameters().length > 0) {
                return "give its components concrete types";
            }
            return annotated && awkward(type)
                    ? "where JSON-B annotations are used, make it public, and mark one constructor @JsonbCreator if it has several"
                    : null;
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            return "use a concrete type, or name its subtypes with @JsonbTypeInfo";
        }
        // JSON-B silently leaves a final field as its constructor set it.
        boolean plain = Arrays.stream(type.getDeclaredConstructors())
                        .anyMatch(constructor -> constructor.getParameterCount() == 0
                                && (constructor.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                && fields(type).noneMatch(field -> Modifier.isFinal(field.getModifiers()));
        return plain || hasCreator(type)
                ? null
                : "make it a record, give it a @JsonbCreator, or give it a public or protected constructor without"
                        + " parameters and no final fields";
    }

    private void add(Type type) {
        if (type instanceof ParameterizedType generic) {
            add(generic.getRawType());
            Arrays.stream(generic.getActualTypeArguments()).forEach(this::add);
        } else if (type instanceof GenericArrayType array) {
            add(array.getGenericComponentType());
        } else if (type instanceof Class<?> plain && plain.isArray()) {
            add(plain.getComponentType());
        } else if (type instanceof Class<?> plain && !builtIn(plain) && !custom(plain) && classes.add(plain)) {
            Stream.<AnnotatedElement[]>of(
                            new AnnotatedElement[] {plain},
                            plain.getDeclaredFields(),
                            plain.getDeclaredMethods(),
                            plain.getDeclaredConstructors())
                    .flatMap(Arrays::stream)
                    .flatMap(place -> Arrays.stream(place.getAnnotations()))
                    .forEach(mark -> annotated |= plain.isRecord()
                            && mark.annotationType().getSimpleName().startsWith("Jsonb"));
            fields(plain).filter(field -> !custom(field)).forEach(field -> add(field.getGenericType()));
        }
    }

    private static boolean awkward(Class<?> type) {
        return type.isRecord()
                && (!Modifier.isPublic(type.getModifiers())
                        || (type.getDeclaredConstructors().length > 1 && !hasCreator(type)));
    }

    public static boolean builtIn(Class<?> type) {
        return type.isPrimitive()
                || type.isEnum()
                || type.getName().matches("(java|javax|jakarta)\\..*")
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type);
    }

    private static boolean custom(AnnotatedElement place) {
        return Stream.of(JsonbTypeAdapter.class, JsonbTypeDeserializer.class, JsonbTypeInfo.class)
                .anyMatch(place::isAnnotationPresent);
    }

    private static boolean hasCreator(Class<?> type) {
        return Stream.of(type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .anyMatch(creator -> creator.isAnnotationPresent(JsonbCreator.class));
    }

    /** The fields that JSON-B writes. */
    public static Stream<Field> fields(Class<?> type) {
        return Stream.<Class<?>>iterate(type, owner -> owner != null && !builtIn(owner), Class::getSuperclass)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                        && !field.isAnnotationPresent(JsonbTransient.class));
    }
}
