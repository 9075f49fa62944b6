package dev.outboxee.webhook.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.outboxee.Delivery;
import dev.outboxee.PermanentFailure;
import dev.outboxee.transport.Rebuff;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Target;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;

/** Turns a delivery into a signed request, and the answer into an outcome. */
record WebhookSender(Target target, Duration timeout, Endpoint endpoint, Courier courier) implements Sender {
    private static final ContentType JSON = ContentType.create("application/json");

    /** Client errors that are the endpoint's fault or the moment's, and not the event's. */
    private static final Set<Integer> PASSING = Set.of(401, 403, 404, 408, 425, 429);

    @Override
    public String send(Delivery delivery) throws IOException {
        long start = System.nanoTime();
        Courier.Answer answer = courier.post(request(delivery), timeout);
        int status = answer.status();
        String summary = "HTTP " + status + " in " + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms";
        if (status / 100 == 2) {
            return summary;
        }
        String reason = summary
                + (status / 100 == 3 ? "; redirects are not followed" : "")
                + (answer.excerpt().isEmpty() ? "" : ": " + answer.excerpt());
        if (status == 410) {
            throw Rebuff.gone(reason);
        }
        if (status / 100 == 4 && !PASSING.contains(status) && !endpoint.retryClientErrors) {
            throw new PermanentFailure(reason);
        }
        throw Rebuff.retryAfter(
                reason, Collections.min(List.of(wait(answer.retryAfter()), endpoint.longestRetryAfter)));
    }

    private HttpPost request(Delivery delivery) {
        String id = delivery.eventId().toString();
        Instant now = Instant.now();
        byte[] body = (endpoint.envelope ? envelope(delivery) : delivery.payload()).getBytes(UTF_8);
        HttpPost request = new HttpPost(endpoint.url);
        request.setEntity(new ByteArrayEntity(body, JSON));
        endpoint.headers.forEach(request::setHeader);
        request.addHeader("webhook-id", id);
        request.addHeader("webhook-timestamp", now.getEpochSecond());
        request.addHeader("webhook-signature", endpoint.signatures(now).sign(id, now.getEpochSecond(), body));
        request.addHeader("Idempotency-Key", id);
        target.cloudEvent(delivery).forEach((name, value) -> request.addHeader("ce-" + name, percentEncoded(value)));
        delivery.headers()
                .forEach((name, value) ->
                        request.addHeader("outbox-header-" + percentEncoded(name), percentEncoded(value)));
        delivery.traceContext().forEach(request::setHeader);
        return request;
    }

    /** No part needs escaping: a topic has no such characters, and the payload is JSON already. */
    private static String envelope(Delivery delivery) {
        return "{\"id\":\"" + delivery.eventId() + "\",\"type\":\"" + delivery.topic() + "\",\"timestamp\":\""
                + delivery.createdAt() + "\",\"schemaVersion\":" + delivery.schemaVersion() + ",\"data\":"
                + delivery.payload() + "}";
    }

    /** As CloudEvents asks: only spaces, quotes, percent signs and what is not printable ASCII. Readers often decode nothing. */
    private static String percentEncoded(String text) {
        StringBuilder encoded = new StringBuilder();
        for (byte unit : text.getBytes(UTF_8)) {
            if (unit > ' ' && unit <= '~' && unit != '"' && unit != '%') {
                encoded.append((char) unit);
            } else {
                encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
            }
        }
        return encoded.toString();
    }

    private static Duration wait(@Nullable String retryAfter) {
        String text = requireNonNullElse(retryAfter, "").strip();
        if (text.matches("\\d+(\\.\\d+)?")) {
            return Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * 1000));
        }
        Instant date = DateUtils.parseStandardDate(text);
        return date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
    }
}
