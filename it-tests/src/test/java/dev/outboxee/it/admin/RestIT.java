package dev.outboxee.it.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import jakarta.json.JsonObject;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The REST API of the example. */
class RestIT {
    private static final String API = "/shop/outbox/api/";
    private static final String PAUSE = API + "destinations/confirmation-email/pause";

    private static RunningShop shop;

    @BeforeAll
    static void start() throws Exception {
        shop = new RunningShop();
    }

    @AfterAll
    static void stop() {
        shop.close();
    }

    @Test
    void aDeadLetterIsFoundEditedAndFollowedInOrder() throws Exception {
        String order = shop.stuckOrder("xx");
        String id = shop.deadLetter(order);
        JsonObject event = shop.read("events/" + id);
        JsonObject timeline = event.getJsonArray("timelines").getJsonObject(0);
        assertThat(timeline.getInt("blocks")).isEqualTo(2);
        assertThat(timeline.getJsonObject("delivery").getString("status")).isEqualTo("dead_letter");
        assertThat(timeline.getJsonArray("failures").toString()).contains("There is no template in 'xx' for [masked]");
        assertThat(shop.read("dead-letters").toString()).contains("There is no template");
        String edit = "{\"reason\": \"Typo – née\", \"payload\": "
                + event.getString("payload").replace("xx", "de") + "}";

        assertThat(shop.change("events/" + id + "/deliveries/confirmation-email/edit", edit)
                        .getInt("changed"))
                .isOne();

        assertThat(shop.change("events/" + id + "/deliveries/confirmation-email/edit", edit)
                        .getInt("changed"))
                .isZero();
        shop.server.awaitLog(order + " is shipped");
        assertThat(shop.server.log())
                .containsSubsequence("Confirmed order " + order, order + " is paid", order + " is shipped")
                .doesNotContain(RunningShop.EMAIL);
        assertThat(shop.read("audit?limit=1").toString())
                .contains("\"actor\":\"operator\"", "changed $/language", "Typo – née");
    }

    @Test
    void bulkActionsControlsAndErasureWork() throws Exception {
        String order = shop.stuckOrder("yy");
        String id = shop.deadLetter(order);
        shop.change("destinations/confirmation-email/throttle", "{\"rate\": \"50/s\"}");
        shop.change("destinations/confirmation-email/pause", "");
        assertThat(shop.change("deliveries/replay", "{\"key\": \"" + order + "\", \"expected\": 1}")
                        .getInt("changed"))
                .isOne();
        assertThat(shop.read("events/" + id).toString()).contains("paused until an operator resumes it");
        assertThat(shop.read("overview").toString())
                .contains(
                        "\"throttle\":\"50/s\"",
                        "\"paused\":true",
                        "\"address\":\"http://127.0.0.1:" + shop.server.port() + "\"");

        assertThat(shop.change("erasures/key", "{\"key\": \"" + order + "\", \"reason\": \"Request\"}")
                        .getInt("changed"))
                .isEqualTo(3);

        shop.change("destinations/confirmation-email/resume", "{}");
        shop.change("destinations/confirmation-email/throttle", "{\"rate\": \"none\"}");
        assertThat(shop.server
                        .callAs("operator", API + "events/" + id + "/deliveries/confirmation-email/replay", "{}")
                        .statusCode())
                .isEqualTo(409);
        shop.server.awaitLog("Confirmed order " + shop.order("fr"));
        assertThat(shop.server.log()).doesNotContain(order + " is paid");
    }

    @Test
    void badRequestsGetAProblemAndChangeNothing() throws Exception {
        String delivery = "events/" + shop.deadLetter(shop.stuckOrder("zz")) + "/deliveries/";
        JsonObject audit = shop.read("audit");
        String[][] cases = {
            {"deliveries?stauts=failed", null, "400", "no input named stauts"},
            {"deliveries?status=dead", null, "400", "dead_letter"},
            {"deliveries?key=a&key=b", null, "400", "twice"},
            {"deliveries?key=%00", null, "400", "NUL"},
            {"deliveries?limit=9999", null, "400", "1 to 200"},
            {"deliveries?after=x", null, "400", "earlier page"},
            {"deliveries?since=yesterday", null, "400", "a zone"},
            {"events/7", null, "400", "UUID"},
            {"events/" + UUID.randomUUID(), null, "404", "no event"},
            {"nothing", null, "404", "no such path"},
            {"overview", "{}", "405", "only GET"},
            {"destinations/confirmation-email/pause", null, "405", "only POST"},
            {"destinations/mial/pause", "{}", "404", "no destination named mial"},
            {"destinations/warehouse/throttle", "{\"rate\": 5}", "400", "100/s"},
            {"destinations/warehouse/retire", "{}", "400", "needs a reason"},
            {delivery + "mial/replay", "{}", "404", "no delivery to mial"},
            {delivery + "confirmation-email/discard", "{\"reason\": \" \"}", "400", "needs a reason"},
            {delivery + "confirmation-email/discard", "{\"reason\": ", "400", "not JSON"},
            {delivery + "confirmation-email/discard", "[]", "400", "not a JSON object"},
            {delivery + "confirmation-email/discard", "[".repeat(60_000), "400", "not JSON"},
            {
                delivery + "confirmation-email/discard",
                "{\"reason\": \"" + "x".repeat(66_000) + "\"}",
                "413",
                "larger than"
            },
            {delivery + "confirmation-email/edit", "{\"payload\": \"{,\"}", "400", "payload is not JSON"},
            {"deliveries/discard", "{\"reason\": \"x\"}", "400", "expected is missing"},
            {"deliveries/discard", "{\"reason\": \"x\", \"expected\": 9, \"key\": null}", "400", "key is missing"},
            {"deliveries/discard", "{\"reason\": \"x\", \"expected\": 0}", "409", "count again"},
            {"erasures/key", "{\"reason\": \"x\"}", "400", "key is missing"},
        };
        for (String[] bad : cases) {
            HttpResponse<String> response = shop.server.callAs("operator", API + bad[0], bad[1]);
            assertThat(response.statusCode() + " " + response.body())
                    .as(bad[0])
                    .startsWith(bad[2])
                    .contains(bad[3], "\"status\":" + bad[2]);
            assertThat(response.headers().firstValue("Content-Type").orElseThrow())
                    .startsWith("application/problem+json");
        }
        assertThat(shop.read("audit")).isEqualTo(audit);
    }

    @Test
    void onlyAnOperatorOnTheSameOriginMayChangeAnything() throws Exception {
        JsonObject audit = shop.read("audit");
        byte[] body = "{}".getBytes(UTF_8);
        String operator = Liberty.login("operator");
        for (String path : List.of(
                "/shop/outbox",
                "/shop/outbox/",
                "/shop/outbox/app.js",
                "/shop/outbox/openapi.yaml",
                API + "overview")) {
            assertThat(shop.server.call("GET", path, new byte[0]).statusCode())
                    .as(path)
                    .isEqualTo(401);
        }
        assertThat(List.of(
                        shop.server.call("POST", PAUSE, body, "Content-Type", "application/json"),
                        shop.server.callAs("nobody", PAUSE, "{}"),
                        shop.server.callAs("viewer", PAUSE, "{}"),
                        shop.server.call("POST", PAUSE, body, "Authorization", operator, "Content-Type", "text/plain"),
                        shop.server.call(
                                "POST",
                                PAUSE,
                                body,
                                "Authorization",
                                operator,
                                "Content-Type",
                                "application/json",
                                "Sec-Fetch-Site",
                                "same-site"),
                        shop.server.call(
                                "POST",
                                PAUSE,
                                body,
                                "Authorization",
                                operator,
                                "Content-Type",
                                "application/json",
                                "Origin",
                                "https://example.com"),
                        shop.server.callAs("viewer", "/shop/outbox/Api.class", null)))
                .extracting(HttpResponse::statusCode)
                .containsExactly(401, 401, 403, 415, 403, 403, 404);
        assertThat(shop.read("audit")).isEqualTo(audit);
        assertThat(shop.server
                        .callAs("viewer", "/shop/outbox/", null)
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void theHealthCheckShowsDeadLettersAndStaysUp() throws Exception {
        shop.stuckOrder("qq");
        await().untilAsserted(() -> assertThat(shop.server.get("/health/ready"))
                .containsPattern("\"deadLetters\":[1-9]")
                .doesNotContain("DOWN"));
    }
}
