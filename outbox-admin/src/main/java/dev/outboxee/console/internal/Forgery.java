package dev.outboxee.console.internal;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;

/**
 * Stops another site from making an operator's browser act. No form can send JSON's content type, and where the application
 * allows cross-origin scripts, the browser still says whose request it is. Clients such as curl send neither header.
 */
final class Forgery {
    private Forgery() {}

    static void refuse(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        boolean foreign = site != null
                ? !site.equals("same-origin")
                : origin != null && !origin.endsWith("://" + request.getHeader("Host"));
        if (foreign) {
            throw new Problem(403, "A page of another origin may not make changes");
        }
        if (!requireNonNullElse(request.getContentType(), "").matches("(?i)application/json\\s*(;.*)?")) {
            throw new Problem(415, "Send a JSON object with Content-Type: application/json");
        }
    }
}
