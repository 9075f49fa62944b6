package dev.outboxee.console.internal;

import static java.util.Objects.requireNonNull;

import dev.outboxee.spi.Text;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A refusal, as RFC 9457 words it. */
final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Map<Integer, String> TITLES = Map.of(
            400,
            "Bad Request",
            403,
            "Forbidden",
            404,
            "Not Found",
            405,
            "Method Not Allowed",
            409,
            "Conflict",
            413,
            "Content Too Large",
            415,
            "Unsupported Media Type",
            503,
            "Service Unavailable");

    final int status;
    final @Nullable String allow;

    Problem(int status, String detail) {
        this(status, detail, null);
    }

    private Problem(int status, String detail, @Nullable String allow) {
        super(detail, null, false, false);
        this.status = status;
        this.allow = allow;
    }

    static Problem onlyAllows(String method) {
        return new Problem(405, "This path takes only " + method, method);
    }

    Map<String, Object> body() {
        return new TreeMap<>(Map.of(
                "type",
                "about:blank",
                "title",
                requireNonNull(TITLES.get(status)),
                "status",
                status,
                "detail",
                Text.note(String.valueOf(getMessage()))));
    }
}
