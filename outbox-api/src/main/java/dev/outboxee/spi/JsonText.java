package dev.outboxee.spi;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxException;
import jakarta.json.JsonException;
import jakarta.json.JsonValue;
import jakarta.json.JsonWriter;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonParser;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Map;

/** JSON-P, with its provider looked up once. */
public final class JsonText {
    public static final JsonProvider JSON = JsonProvider.provider();

    private JsonText() {}

    /** Reads one value with nothing after it, or refuses it in a sentence that begins with the subject. */
    public static JsonValue parse(String subject, String text) {
        try (JsonParser parser = JSON.createParser(new StringReader(text))) {
            parser.next();
            JsonValue value = parser.getValue();
            if (parser.hasNext()) {
                throw new JsonException("There is more after the first value");
            }
            return value;
        } catch (RuntimeException | StackOverflowError e) {
            throw new OutboxException(
                    subject + " is not JSON: " + requireNonNullElse(e.getMessage(), "it is empty or too deep"), e);
        }
    }

    public static String indented(JsonValue value) {
        StringWriter text = new StringWriter();
        try (JsonWriter writer = JSON.createWriterFactory(Map.of(JsonGenerator.PRETTY_PRINTING, true))
                .createWriter(text)) {
            writer.write(value);
        }
        return text.toString().strip();
    }
}
