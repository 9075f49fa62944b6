package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Outcome;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended, in terms that hold no user's data.
 *
 * @param reason one of a few fixed words, or null for success
 * @param status the HTTP status that a receipt or an error begins with, or 0
 * @param cause the failure's type and where it was thrown
 * @param nanos how long the attempt took
 * @param sinceCommit the nanoseconds from the event's commit, or the end of its delay, to the end of the attempt
 */
public record Report(
        UUID eventId,
        String topic,
        String destination,
        int attempt,
        Outcome.Kind kind,
        @Nullable String reason,
        int status,
        @Nullable String cause,
        long nanos,
        long sinceCommit) {
    private static final Pattern HTTP = Pattern.compile("(?:dev.outboxee.PermanentFailure: )?HTTP ([1-5]\\d\\d)\\b");

    /** Without a verdict, the guard refused the job or its handler never returned. */
    static Report of(String destination, Job job, Outcome outcome, @Nullable Verdict verdict, long now) {
        Throwable failure = verdict == null ? null : verdict.failure();
        String reason =
                verdict != null ? verdict.reason() : outcome.kind() == Outcome.Kind.RELEASED ? "refused" : "timeout";
        Matcher http = outcome.text() == null ? null : HTTP.matcher(outcome.text());
        return new Report(
                job.claim.eventId(),
                job.claim.topic(),
                destination,
                job.claim.attempts() + 1,
                outcome.kind(),
                reason,
                http != null && http.lookingAt() ? Integer.parseInt(http.group(1)) : 0,
                failure == null
                        ? null
                        : failure.getClass().getName()
                                + Arrays.stream(failure.getStackTrace())
                                        .findFirst()
                                        .map(frame -> " at " + frame)
                                        .orElse(""),
                now - job.startedAt,
                TimeUnit.NANOSECONDS.convert(job.claim.waited().isNegative() ? Duration.ZERO : job.claim.waited())
                        + now
                        - job.claimedAt);
    }

    /** The word for the kind in logs and metrics. */
    public String outcome() {
        return switch (kind) {
            case DELIVERED -> "delivered";
            case SKIPPED -> "discarded";
            case FAILED -> "failed";
            case DEAD -> "dead_letter";
            case DEFERRED -> "deferred";
            case RELEASED -> "released";
        };
    }
}
