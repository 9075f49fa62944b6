package dev.outboxee.spi;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long finished events are kept.
 *
 * @param archive whether they then move to the archive table, and are not just deleted
 * @param sensitive how long a dead letter keeps its sensitive fields; null for as long as it is kept
 */
public record Retention(
        Duration period, boolean archive, @Nullable Duration sensitive) {
    public static Retention read(Settings settings) {
        Duration shortest = Duration.ofSeconds(1);
        return new Retention(
                settings.duration("retention", Duration.ofDays(7), shortest),
                settings.flag("archive", false),
                settings.text("sensitive-retention").isEmpty()
                        ? null
                        : settings.duration("sensitive-retention", shortest, shortest));
    }
}
