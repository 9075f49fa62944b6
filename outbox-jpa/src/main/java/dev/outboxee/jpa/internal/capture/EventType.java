package dev.outboxee.jpa.internal.capture;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Masks;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.Topics;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an {@link Outbox} class says about its instances. */
final class EventType {
    static final int MAX_KEY = 255;
    static final int MAX_HEADER = 4000;

    private static final ClassValue<Boolean> MARKED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.isAnnotationPresent(Outbox.class)
                    || (type.getSuperclass() != null && get(type.getSuperclass()))
                    || Arrays.stream(type.getInterfaces()).anyMatch(this::get);
        }
    };

    final String topic;
    final List<String> topics;
    final int version;

    /** Which of the key, the tenant and the headers are sensitive, as {@link Masks} names them. */
    final Set<String> sensitiveLabels = new TreeSet<>();

    private final Class<?> type;
    private final @Nullable AccessibleObject key;
    private final @Nullable AccessibleObject tenant;
    private final @Nullable AccessibleObject notBefore;
    private final @Nullable AccessibleObject deduplicationKey;
    private final Map<String, AccessibleObject> headers = new TreeMap<>();

    /** Whether the class is meant for the outbox. This runs for every CDI event in the application. */
    static boolean isMarked(Class<?> type) {
        return MARKED.get(type);
    }

    EventType(Class<?> type) {
        this.type = type;
        Outbox outbox = Topics.of(type);
        topic = outbox.value();
        topics = Topics.names(outbox);
        version = outbox.version();
        key = single(Outbox.Key.class);
        tenant = single(Outbox.Tenant.class);
        notBefore = single(Outbox.NotBefore.class);
        deduplicationKey = single(Outbox.DeduplicationKey.class);
        for (AccessibleObject member : members(Outbox.Header.class)) {
            String name = Text.name(
                    "A header's name in " + type.getName(),
                    member.getAnnotation(Outbox.Header.class).value(),
                    Text.MAX_TOPIC);
            if (headers.put(name, member) != null) {
                throw refusal("has two headers named " + name + "; rename one");
            }
        }
        Map<String, @Nullable AccessibleObject> labels = new HashMap<>();
        labels.put(Masks.KEY, key);
        labels.put(Masks.TENANT, tenant);
        headers.forEach((name, member) -> labels.put(Masks.HEADER + name, member));
        Set<String> sensitive = members(Outbox.Sensitive.class).stream()
                .map(member -> SensitivePaths.stem((Member) member))
                .collect(Collectors.toSet());
        labels.forEach((label, member) -> {
            if (member != null && sensitive.contains(SensitivePaths.stem((Member) member))) {
                sensitiveLabels.add(label);
            }
        });
    }

    @Nullable
    String key(Object event) {
        return text(key, event, "key", MAX_KEY);
    }

    @Nullable
    String tenant(Object event) {
        return text(tenant, event, "tenant", MAX_KEY);
    }

    @Nullable
    String deduplicationKey(Object event) {
        return text(deduplicationKey, event, "deduplication key", MAX_KEY);
    }

    Map<String, String> headers(Object event) {
        Map<String, String> values = new TreeMap<>();
        headers.forEach((name, member) -> {
            String value = text(member, event, "header " + name, MAX_HEADER);
            if (value != null) {
                values.put(name, value);
            }
        });
        return values;
    }

    @Nullable
    Instant notBefore(Object event) {
        Object value = read(notBefore, event);
        if (value == null) {
            return null;
        }
        if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Instant.from((java.time.temporal.TemporalAccessor) value);
        }
        throw refusal("gives its @Outbox.NotBefore as a " + value.getClass().getSimpleName()
                + "; use an Instant, an OffsetDateTime or a ZonedDateTime, which name one moment everywhere");
    }

    /** An error that names the event type, followed by the complaint. */
    OutboxException refusal(String complaint) {
        return new OutboxException(subject(type) + " " + complaint);
    }

    OutboxException refusal(String complaint, Throwable cause) {
        return new OutboxException(subject(type) + " " + complaint, cause);
    }

    static String subject(Class<?> type) {
        return "Outbox event " + type.getName();
    }

    private @Nullable String text(@Nullable AccessibleObject member, Object event, String role, int limit) {
        Object value = read(member, event);
        if (value == null) {
            return null;
        }
        String text = value.toString();
        if (!(value instanceof String)
                && text.equals(value.getClass().getName() + "@" + Integer.toHexString(value.hashCode()))) {
            throw refusal("has a " + role + " of type " + value.getClass().getTypeName()
                    + ", which has no toString() of its own; add one, or use a String, a number or a UUID");
        }
        if (text.length() > limit) {
            throw refusal("has a " + role + " of " + text.length() + " characters, and the limit is " + limit
                    + "; shorten or hash it");
        }
        if (!Text.storable(text)) {
            throw refusal(
                    "has a " + role + " with a NUL or half a surrogate pair, which a database cannot store; remove it");
        }
        return text;
    }

    private @Nullable Object read(@Nullable AccessibleObject member, Object event) {
        if (member == null) {
            return null;
        }
        try {
            Object value = member instanceof Field field ? field.get(event) : ((Method) member).invoke(event);
            return value instanceof Optional<?> optional ? optional.orElse(null) : value;
        } catch (ReflectiveOperationException e) {
            throw refusal("failed to give its " + ((Member) member).getName() + "; see the cause", e);
        }
    }

    private @Nullable AccessibleObject single(Class<? extends Annotation> annotation) {
        List<AccessibleObject> members = members(annotation);
        if (members.size() > 1) {
            throw refusal("has @Outbox." + annotation.getSimpleName() + " in " + members.size()
                    + " places; keep one, on a method that joins the values if you need several");
        }
        return members.isEmpty() ? null : members.get(0);
    }

    /** A record component's annotation is on both its field and its accessor, so members count once by name. */
    private List<AccessibleObject> members(Class<? extends Annotation> annotation) {
        Map<String, AccessibleObject> members = new TreeMap<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Stream.of(owner.getDeclaredMethods(), owner.getDeclaredFields())
                    .<AccessibleObject>flatMap(Arrays::stream)
                    .filter(member -> member.isAnnotationPresent(annotation))
                    .forEach(member -> members.putIfAbsent(((Member) member).getName(), member));
        }
        interfaces(type)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(annotation))
                .forEach(method -> members.putIfAbsent(method.getName(), method));
        for (AccessibleObject member : members.values()) {
            if (member instanceof Method method && method.getParameterCount() > 0) {
                throw refusal("has @Outbox." + annotation.getSimpleName() + " on " + method.getName()
                        + ", which takes parameters; move it to a field or a getter");
            }
            member.setAccessible(true);
        }
        return List.copyOf(members.values());
    }

    static Stream<Class<?>> interfaces(@Nullable Class<?> type) {
        return type == null
                ? Stream.empty()
                : Stream.concat(
                        Arrays.stream(type.getInterfaces())
                                .flatMap(parent -> Stream.concat(Stream.of(parent), interfaces(parent))),
                        interfaces(type.getSuperclass()));
    }
}
