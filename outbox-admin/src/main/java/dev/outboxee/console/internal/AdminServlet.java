package dev.outboxee.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.NotFound;
import dev.outboxee.admin.Status;
import dev.outboxee.spi.StoreUnavailable;
import jakarta.annotation.security.DeclareRoles;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.servlet.annotation.HttpConstraint;
import jakarta.servlet.annotation.ServletSecurity;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.security.Principal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets in those with a role, and sends each request to the API or to the console's files. */
@WebServlet(name = "outbox-admin", urlPatterns = "/outbox/*")
@DeclareRoles({AdminServlet.VIEWER, AdminServlet.OPERATOR})
@ServletSecurity(@HttpConstraint(rolesAllowed = {AdminServlet.VIEWER, AdminServlet.OPERATOR}))
public class AdminServlet extends HttpServlet {
    static final String VIEWER = "outbox-viewer";
    static final String OPERATOR = "outbox-operator";

    private static final long serialVersionUID = 1L;
    private static final Logger LOG = System.getLogger("dev.outboxee");
    private static final Pattern FILE = Pattern.compile("/(?:[a-z]+\\.(html|css|js|svg)|openapi\\.(yaml))");
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html",
            "css",
            "text/css",
            "js",
            "text/javascript",
            "svg",
            "image/svg+xml",
            "yaml",
            "application/yaml");
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    @Inject
    transient OutboxAdmin admin;

    private final transient Jsonb json = JsonbBuilder.create(new JsonbConfig().withAdapters(new StatusText()));

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HEADERS.forEach(response::setHeader);
        try {
            answer(request, response);
        } catch (Problem e) {
            problem(response, e);
        } catch (StoreUnavailable e) {
            LOG.log(Level.DEBUG, "The outbox's admin API could not use the database", e);
            problem(
                    response,
                    new Problem(
                            503,
                            "The database did not answer; try again. A bulk action may be partly done, as the audit log shows"));
        } catch (OutboxException e) {
            problem(
                    response,
                    new Problem(
                            e instanceof NotFound ? 404 : e instanceof Conflict ? 409 : 400,
                            String.valueOf(e.getMessage())));
        }
    }

    private void answer(HttpServletRequest request, HttpServletResponse response) throws IOException {
        // A server without a security feature ignores the constraint above.
        Principal user = request.getUserPrincipal();
        boolean operator = request.isUserInRole(OPERATOR);
        if (user == null || !(operator || request.isUserInRole(VIEWER))) {
            throw new Problem(
                    403,
                    "This needs a login with the role " + VIEWER + " or " + OPERATOR
                            + ", and a server whose security is on");
        }
        String path = requireNonNullElse(request.getPathInfo(), "");
        boolean reads = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
        if (!path.startsWith("/api/")) {
            if (!reads) {
                throw Problem.onlyAllows("GET");
            }
            file(request, path, response);
            return;
        }
        Api.Route route = Api.route(reads ? "GET" : request.getMethod(), path.substring("/api".length()));
        if (!reads && !operator) {
            throw new Problem(403, "Changes need the role " + OPERATOR);
        }
        if (!reads) {
            Forgery.refuse(request);
        }
        Input input = reads ? Input.query(request, route.inputs()) : Input.body(request, route.inputs());
        Api.Caller caller = new Api.Caller(user.getName(), operator);
        send(
                response,
                "application/json",
                json.toJson(route.action()
                        .run(new Api.Call(
                                admin.as(user.getName()),
                                caller,
                                route.parts(path.substring("/api".length())),
                                input))));
    }

    private static void file(HttpServletRequest request, String path, HttpServletResponse response) throws IOException {
        if (path.isEmpty()) {
            response.setStatus(HttpServletResponse.SC_FOUND);
            response.setHeader("Location", request.getContextPath() + "/outbox/");
            return;
        }
        Matcher name = FILE.matcher(path.equals("/") ? "/index.html" : path);
        try (InputStream file = name.matches() ? AdminServlet.class.getResourceAsStream("web" + name.group()) : null) {
            if (file == null) {
                throw new Problem(404, "There is no such page");
            }
            response.setContentType(TYPES.get(requireNonNullElse(name.group(1), "yaml")) + ";charset=UTF-8");
            file.transferTo(response.getOutputStream());
        }
    }

    private void problem(HttpServletResponse response, Problem problem) throws IOException {
        response.setStatus(problem.status);
        if (problem.allow != null) {
            response.setHeader("Allow", problem.allow);
        }
        send(response, "application/problem+json", json.toJson(problem.body()));
    }

    private static void send(HttpServletResponse response, String type, String body) throws IOException {
        response.setContentType(type);
        response.getOutputStream().write((body + "\n").getBytes(UTF_8));
    }

    /** Writes a status in lower case, as everything else does. */
    public static final class StatusText implements JsonbAdapter<Status, String> {
        @Override
        public String adaptToJson(Status status) {
            return status.toString();
        }

        @Override
        public Status adaptFromJson(String text) {
            return Status.of(text);
        }
    }
}
