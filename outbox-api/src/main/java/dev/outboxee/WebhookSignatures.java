package dev.outboxee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.spi.Text;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Makes and checks Standard Webhooks signatures. It is immutable, and never shows its secrets. */
public final class WebhookSignatures {
    private static final String PREFIX = "whsec_";
    private static final String ALGORITHM = "HmacSHA256";
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private static final int SHORTEST = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final List<SecretKeySpec> keys;

    private WebhookSignatures(List<SecretKeySpec> keys) {
        this.keys = keys;
    }

    /**
     * Takes one secret, or during a rotation several with spaces or commas between them.
     *
     * @throws OutboxException unless each is {@code whsec_}, which may be left out, and at least 24 bytes in Base64
     */
    public static WebhookSignatures of(String secrets) {
        List<SecretKeySpec> keys =
                Text.list(secrets).stream().map(WebhookSignatures::key).toList();
        return new WebhookSignatures(keys.isEmpty() ? List.of(key("")) : keys);
    }

    /** A new random secret. */
    public static String newSecret() {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        return PREFIX + Base64.getEncoder().encodeToString(key);
    }

    /** The value of {@code webhook-signature}, with one signature for each secret. The timestamp is in epoch seconds. */
    public String sign(String id, long timestamp, byte[] body) {
        return keys.stream()
                .map(key -> signature(key, id + "." + timestamp + ".", body))
                .collect(Collectors.joining(" "));
    }

    /**
     * Whether an incoming webhook was signed with one of the secrets, within five minutes of now.
     *
     * @param headers gives a request header by name, or null
     * @param body the bytes as they arrived, before any parsing
     */
    public boolean verify(Function<String, @Nullable String> headers, byte[] body) {
        String id = headers.apply("webhook-id");
        String timestamp = headers.apply("webhook-timestamp");
        String given = headers.apply("webhook-signature");
        if (id == null
                || given == null
                || timestamp == null
                || !timestamp.matches("\\d{1,12}")
                || Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > TOLERANCE.toSeconds()) {
            return false;
        }
        return keys.stream()
                .map(key -> signature(key, id + "." + timestamp + ".", body).getBytes(UTF_8))
                .anyMatch(expected -> Arrays.stream(given.split(" ", -1))
                        .anyMatch(candidate -> MessageDigest.isEqual(expected, candidate.getBytes(UTF_8))));
    }

    private static String signature(SecretKeySpec key, String head, byte[] body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(head.getBytes(UTF_8));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("Every Java platform has " + ALGORITHM, e);
        }
    }

    private static SecretKeySpec key(String secret) {
        String fault;
        try {
            byte[] key =
                    Base64.getDecoder().decode(secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : secret);
            if (key.length >= SHORTEST) {
                return new SecretKeySpec(key, ALGORITHM);
            }
            fault = "has " + key.length + " bytes";
        } catch (IllegalArgumentException e) {
            fault = "is not Base64";
        }
        throw new OutboxException("A webhook secret " + fault + "; write whsec_ and at least " + SHORTEST
                + " random bytes in Base64, as \"echo whsec_$(openssl rand -base64 32)\" does");
    }
}
