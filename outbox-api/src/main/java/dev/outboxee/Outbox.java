package dev.outboxee;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record or class as an outbox event. Firing an instance as a CDI event stores it, as JSON, in the caller's JTA
 * transaction: it is delivered if and only if that transaction commits.
 *
 * <p>When an event cannot be stored, {@code fire} throws {@link OutboxException} and the transaction is marked for
 * rollback. The nested annotations go on a record component, a field or a method without parameters.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Outbox {

    /** The topic, such as {@code order.placed}: at most 200 ASCII letters, digits, dots, hyphens and underscores. */
    String value();

    /** The schema version. A node leaves events of a higher version than its own class to newer nodes. */
    int version() default 1;

    /**
     * The topic's earlier names, newest first. A handler also takes the events that were stored under them, and a destination that still
     * subscribes to one of them gets new events under that name.
     */
    String[] formerly() default {};

    /**
     * The aggregate id. Events with the same tenant and key reach each destination one at a time, in commit order. An
     * event without a key, or with a null one, is unordered.
     */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface Key {}

    /** Whom the event belongs to. Tenants take turns at a destination, and each has its own limits. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface Tenant {}

    /** A value that is also stored beside the payload, and given by {@link Delivery#headers()} unless it is null. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface Header {
        /** The header's name, under the same rules as a topic. */
        String value();
    }

    /**
     * The earliest time of delivery, as an {@code Instant}, {@code OffsetDateTime} or {@code ZonedDateTime}; null means
     * at once. The event holds nothing up until it is due, and then joins the end of its key's queue.
     */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface NotBefore {}

    /**
     * Of the events that share a tenant, a topic and this value, and are fired within {@code
     * outbox.deduplication-window} (24 hours by default), each destination receives one. Null turns that off.
     */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface DeduplicationKey {}

    /**
     * Marks personal or secret data, at any depth of an event. It is stored as it is and reaches every destination whole, and
     * {@link OutboxAdmin}, the console and the audit log show a mask in its place.
     */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.FIELD, ElementType.METHOD})
    @interface Sensitive {}
}
