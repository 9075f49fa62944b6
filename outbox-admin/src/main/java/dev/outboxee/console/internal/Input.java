package dev.outboxee.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.outboxee.admin.Filter;
import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.Settings;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** A request's query or JSON body. A name that the route does not know is refused: a mistyped filter would match everything. */
final class Input {
    private static final int SMALL_BODY = 64 << 10;
    private static final int PAGE = 50;

    private final Map<String, JsonValue> values;

    private Input(Map<String, JsonValue> values, Collection<String> known) {
        this.values = values;
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                throw new Problem(
                        400,
                        "There is no input named " + name + "; this takes "
                                + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
        }
    }

    /** An empty parameter counts as absent, as a form's empty field does. */
    static Input query(HttpServletRequest request, List<String> known) {
        Map<String, JsonValue> values = new HashMap<>();
        for (String pair : requireNonNullElse(request.getQueryString(), "").split("&", -1)) {
            // The container's own decoding follows the application's charset, and drops what it cannot read.
            List<String> parts =
                    Arrays.stream(pair.split("=", 2)).map(Input::decode).toList();
            if (!pair.isEmpty()
                    && (parts.size() == 1 || !parts.get(1).isEmpty())
                    && values.put(parts.get(0), JsonText.JSON.createValue(parts.get(parts.size() - 1))) != null) {
                throw new Problem(400, "The parameter " + parts.get(0) + " is given twice");
            }
        }
        return new Input(values, known);
    }

    static Input body(HttpServletRequest request, List<String> known) throws IOException {
        // An edit's payload is indented, and escaped as a string.
        Settings settings = new Settings(key -> ConfigProvider.getConfig().getOptionalValue(key, String.class));
        int limit = SMALL_BODY + (known.contains("payload") ? (int) (4 * settings.maxPayload()) : 0);
        byte[] bytes = request.getContentLengthLong() > limit
                ? null
                : request.getInputStream().readNBytes(limit + 1);
        if (bytes == null || bytes.length > limit) {
            throw new Problem(413, "The body is larger than " + limit + " bytes");
        }
        String text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new Problem(400, "The body is not UTF-8");
        }
        if (JsonText.parse("The body", text.isBlank() ? "{}" : text) instanceof JsonObject object) {
            return new Input(object, known);
        }
        throw new Problem(400, "The body is not a JSON object");
    }

    @Nullable
    String text(String name) {
        JsonValue value = values.getOrDefault(name, JsonValue.NULL);
        return switch (value.getValueType()) {
            case NULL -> null;
            case STRING -> ((JsonString) value).getString();
            case NUMBER -> value.toString();
            default -> throw new Problem(400, "The " + name + " must be a string");
        };
    }

    String required(String name) {
        return Optional.ofNullable(text(name)).orElseThrow(() -> new Problem(400, "The " + name + " is missing"));
    }

    String reason() {
        return requireNonNullElse(text("reason"), "");
    }

    /** JSON that is given as it is, or as a string that holds it. */
    String json(String name) {
        return values.get(name) instanceof JsonStructure structure ? structure.toString() : required(name);
    }

    int number(String name) {
        String digits = required(name).strip();
        if (!digits.matches("\\d{1,9}")) {
            throw new Problem(400, "The " + name + " must be a whole number of up to nine digits");
        }
        return Integer.parseInt(digits);
    }

    Instant time(String name) {
        return Filter.time(name, required(name).strip());
    }

    boolean flag(String name) {
        JsonValue value = values.getOrDefault(name, JsonValue.FALSE);
        if (!value.equals(JsonValue.TRUE) && !value.equals(JsonValue.FALSE)) {
            throw new Problem(400, "The " + name + " must be true or false, without quotes");
        }
        return value.equals(JsonValue.TRUE);
    }

    int limit() {
        return text("limit") == null ? PAGE : number("limit");
    }

    /** A condition that is null is refused, since leaving it out would widen a bulk action. */
    Filter filter() {
        Filter filter = Filter.all();
        for (String name : Api.FILTER) {
            filter = values.containsKey(name) ? filter.where(name, required(name)) : filter;
        }
        return filter;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "The query has a % that begins no escape; write it as %25");
        }
    }
}
