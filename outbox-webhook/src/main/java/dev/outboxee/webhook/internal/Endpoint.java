package dev.outboxee.webhook.internal;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxException;
import dev.outboxee.WebhookSignatures;
import dev.outboxee.transport.Target;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A webhook destination's settings, checked. Messages quote none of them: a URL can hold a token too. */
final class Endpoint {
    private static final Pattern OURS = Pattern.compile(
            "(?i)webhook-.*|ce-.*|outbox-header-.*|idempotency-key|content-.*|host|connection|transfer-encoding|upgrade|expect|te|trailer");

    final URI url;
    final Map<String, String> headers;
    final boolean envelope;
    final boolean retryClientErrors;
    final Duration longestRetryAfter;

    private final WebhookSignatures current;
    private final WebhookSignatures overlapping;
    private final Instant overlapEnd;

    Endpoint(Target target, Networks networks) {
        url = url(target, networks);
        String secret = target.required("secret");
        current = signatures(target, "secret", secret);
        overlapping = signatures(
                target,
                "previous-secret",
                secret + " " + target.setting("previous-secret").orElse(""));
        try {
            overlapEnd =
                    target.setting("previous-secret-until").map(Instant::parse).orElse(Instant.MAX);
        } catch (DateTimeParseException e) {
            throw target.refusal("previous-secret-until", "is not a time; write one such as 2030-01-31T12:00:00Z");
        }
        headers = target.settings("header", '-');
        headers.forEach((name, value) -> {
            if (!name.matches("[A-Za-z0-9._-]{1,200}") || OURS.matcher(name).matches()) {
                throw target.refusal(
                        "header." + name.replaceAll("[^!-~]", "?"),
                        "is not a header that can be set; use letters, digits and hyphens, and no name that the outbox sets itself");
            }
            if (!value.matches("[ -~]{1,8000}")) {
                throw target.refusal("header." + name, "must be up to 8000 printable ASCII characters on one line");
            }
        });
        envelope = target.choice("body", "envelope", "payload").equals("envelope");
        retryClientErrors =
                target.choice("client-errors", "dead-letter", "retry").equals("retry");
        longestRetryAfter = target.duration("max-retry-after", Duration.ofHours(1));
    }

    WebhookSignatures signatures(Instant now) {
        return now.isBefore(overlapEnd) ? overlapping : current;
    }

    private static WebhookSignatures signatures(Target target, String setting, String secrets) {
        try {
            return WebhookSignatures.of(secrets);
        } catch (OutboxException e) {
            throw target.refusal(setting, "is not valid. " + e.getMessage());
        }
    }

    private static URI url(Target target, Networks networks) {
        URI url;
        try {
            url = new URI(new URI(target.required("url")).toASCIIString());
        } catch (URISyntaxException e) {
            throw target.refusal("url", "is not a URL (" + e.getReason() + "); percent-encode spaces and the like");
        }
        if (!"https".equalsIgnoreCase(url.getScheme()) && !"http".equalsIgnoreCase(url.getScheme())) {
            throw target.refusal("url", "must begin with https:// or http://");
        }
        // Java gives no host for a name with an underscore, which containers often have.
        Matcher authority = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?")
                .matcher(requireNonNullElse(url.getRawAuthority(), ""));
        if (!authority.matches() || (authority.group(2) != null && Integer.parseInt(authority.group(2)) > 65_535)) {
            throw target.refusal(
                    "url",
                    requireNonNullElse(url.getRawAuthority(), "").contains("@")
                            ? "holds a user name; send credentials as header.authorization instead"
                            : "has no valid host and port; write an international name in its xn-- form");
        }
        if (url.toString().length() > 4000) {
            throw target.refusal("url", "is longer than 4000 characters");
        }
        if (!networks.permitsHost(authority.group(1))) {
            throw target.refusal("url", GuardedResolver.REFUSAL);
        }
        return url;
    }
}
