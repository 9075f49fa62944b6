package dev.outboxee.console.internal;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.NotFound;
import dev.outboxee.spi.EventIds;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The routes under {@code /outbox/api}, each of which is one call of {@link OutboxAdmin}. {@code openapi.yaml} describes them. */
public final class Api {
    static final List<String> FILTER = List.of(
            "eventId", "key", "tenant", "topic", "destination", "status", "error", "errorGroup", "since", "until");

    /** Who is logged in. */
    public record Caller(String name, boolean operator) {}

    /** A request; the parts are the values of the path's placeholders. */
    record Call(OutboxAdmin admin, Caller caller, List<String> parts, Input input) {
        UUID event() {
            return EventIds.parse(parts.get(0).strip());
        }

        String destination() {
            return parts.get(parts.size() - 1);
        }

        /** For an action on one delivery, which must exist. */
        <T> T onDelivery(Supplier<T> action) {
            if (admin.count(Filter.all().eventId(event()).destination(destination())) == 0) {
                throw new NotFound("The event " + event() + " has no delivery to " + destination());
            }
            return action.get();
        }

        Object done(Runnable action) {
            action.run();
            return Map.of();
        }
    }

    interface Action {
        Object run(Call call);
    }

    record Route(String method, String path, Pattern pattern, List<String> inputs, Action action) {
        List<String> parts(String actual) {
            Matcher match = pattern.matcher(actual);
            return match.matches()
                    ? IntStream.rangeClosed(1, match.groupCount())
                            .mapToObj(match::group)
                            .toList()
                    : List.of();
        }
    }

    private static final String DELIVERY = "/events/{id}/deliveries/{destination}/";
    private static final String DESTINATION = "/destinations/{destination}/";

    static final List<Route> ROUTES = List.of(
            get("/me", Call::caller),
            get("/overview", call -> call.admin.overview()),
            get(
                    "/deliveries",
                    call -> call.admin.search(call.input.filter(), call.input.text("after"), call.input.limit()),
                    filterAnd("after", "limit")),
            get("/deliveries/count", call -> Map.of("count", call.admin.count(call.input.filter())), filterAnd()),
            get("/events/{id}", call -> call.admin
                    .event(call.event())
                    .orElseThrow(
                            () -> new NotFound("There is no event " + call.event() + "; it may have been purged"))),
            get("/dead-letters", call -> Map.of("items", call.admin.deadLetters())),
            get(
                    "/endpoints",
                    call -> call.admin.endpoints(
                            requireNonNullElse(call.input.text("text"), ""),
                            call.input.text("after"),
                            call.input.limit()),
                    "text",
                    "after",
                    "limit"),
            get("/audit", call -> call.admin.audit(call.input.text("after"), call.input.limit()), "after", "limit"),
            get("/modes", call -> call.admin.modes()),
            get(
                    "/topics/{topic}/parity",
                    call -> call.admin.parity(
                            call.parts.get(0),
                            call.input.text("since") == null ? Instant.EPOCH : call.input.time("since")),
                    "since"),
            get("/backfills", call -> Map.of("items", call.admin.backfills())),
            post(
                    "/topics/{topic}/mode",
                    call -> call.done(() ->
                            call.admin.setMode(call.parts.get(0), call.input.required("mode"), call.input.reason())),
                    "mode",
                    "reason"),
            post("/backfills/{name}/start", Api::backfill, "destination", "since", "until", "rate", "resend", "reason"),
            post(
                    "/backfills/{name}/cancel",
                    call -> call.done(() -> call.admin.cancelBackfill(call.parts.get(0), call.input.reason())),
                    "reason"),
            post(
                    DELIVERY + "replay",
                    call -> changed(
                            call.onDelivery(() ->
                                            call.admin.replay(call.event(), call.destination(), call.input.reason()))
                                    ? 1
                                    : 0),
                    "reason"),
            post(
                    DELIVERY + "discard",
                    call -> changed(
                            call.onDelivery(() ->
                                            call.admin.discard(call.event(), call.destination(), call.input.reason()))
                                    ? 1
                                    : 0),
                    "reason"),
            post(DELIVERY + "edit", Api::edit, "payload", "reason"),
            post(
                    "/deliveries/replay",
                    call -> changed(call.admin.replayAll(
                            call.input.filter(), call.input.number("expected"), call.input.reason())),
                    filterAnd("expected", "reason")),
            post(
                    "/deliveries/discard",
                    call -> changed(call.admin.discardAll(
                            call.input.filter(), call.input.number("expected"), call.input.reason())),
                    filterAnd("expected", "reason")),
            post(
                    DESTINATION + "pause",
                    call -> call.done(() -> call.admin.pause(call.destination(), call.input.reason())),
                    "reason"),
            post(
                    DESTINATION + "resume",
                    call -> call.done(() -> call.admin.resume(call.destination(), call.input.reason())),
                    "reason"),
            post(
                    DESTINATION + "throttle",
                    call -> call.done(() ->
                            call.admin.throttle(call.destination(), call.input.required("rate"), call.input.reason())),
                    "rate",
                    "reason"),
            post(
                    DESTINATION + "unsubscribe",
                    call -> call.done(() -> call.admin.unsubscribe(
                            call.destination(), call.input.required("topic").strip(), call.input.reason())),
                    "topic",
                    "reason"),
            post(
                    DESTINATION + "retire",
                    call -> call.done(() -> call.admin.retire(call.destination(), call.input.reason())),
                    "reason"),
            post(
                    "/erasures/key",
                    call -> changed(call.admin.eraseKey(
                            call.input.text("tenant"), call.input.required("key"), call.input.reason())),
                    "tenant",
                    "key",
                    "reason"),
            post(
                    "/erasures/tenant",
                    call -> changed(call.admin.eraseTenant(call.input.required("tenant"), call.input.reason())),
                    "tenant",
                    "reason"));

    private Api() {}

    static Route route(String method, String path) {
        Route route = ROUTES.stream()
                .filter(known -> known.pattern().matcher(path).matches())
                .findFirst()
                .orElseThrow(() -> new Problem(404, "There is no such path; /outbox/openapi.yaml lists them"));
        if (!route.method().equals(method)) {
            throw Problem.onlyAllows(route.method());
        }
        return route;
    }

    private static Object edit(Call call) {
        return call.onDelivery(() -> call.admin.editAndReplay(
                        call.event(), call.destination(), call.input.json("payload"), call.input.reason()))
                .<Object>map(id -> Map.of("changed", 1, "eventId", id))
                .orElse(changed(0));
    }

    private static Object backfill(Call call) {
        Input input = call.input;
        return call.admin.backfill(
                new Backfill(
                        call.parts.get(0),
                        input.required("destination").strip(),
                        input.time("since"),
                        input.time("until"),
                        input.required("rate"),
                        input.flag("resend")),
                input.reason());
    }

    private static Object changed(long count) {
        return Map.of("changed", count);
    }

    private static String[] filterAnd(String... more) {
        return Stream.concat(FILTER.stream(), Arrays.stream(more)).toArray(String[]::new);
    }

    private static Route get(String path, Action action, String... inputs) {
        return route("GET", path, action, inputs);
    }

    private static Route post(String path, Action action, String... inputs) {
        return route("POST", path, action, inputs);
    }

    private static Route route(String method, String path, Action action, String[] inputs) {
        return new Route(
                method, path, Pattern.compile(path.replaceAll("\\{\\w+}", "([^/]+)")), List.of(inputs), action);
    }
}
