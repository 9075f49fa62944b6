package dev.outboxee.it.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.spi.JsonText;
import dev.outboxee.support.Checkout;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.net.http.HttpResponse;

/** The example with its console and metrics, as {@code mvn -Pexample} runs it. */
public final class RunningShop implements AutoCloseable {
    public static final String EMAIL = "ada@example.com";

    private final TestDatabase database = new TestDatabase(Vendor.current());
    public final Liberty server = new Liberty(database.serverVariables());

    public RunningShop() throws Exception {
        server.withOperations()
                .deploy(Checkout.path("example/target/shop.war"))
                .start()
                .awaitLog("Confirmed order");
    }

    public String order(String language) throws Exception {
        return json(server.post(
                        "/shop/orders",
                        Json.createObjectBuilder()
                                .add("email", EMAIL)
                                .add("total", 42)
                                .add("language", language)
                                .build()
                                .toString()))
                .getString("orderId");
    }

    /** Places an order whose confirmation dies, with two updates that wait behind it, and returns its id. */
    public String stuckOrder(String language) throws Exception {
        String order = order(language);
        server.post("/shop/orders/" + order + "/paid", "");
        server.post("/shop/orders/" + order + "/shipped", "");
        await().until(() -> read("deliveries/count?status=blocked&key=" + order).getInt("count") == 2);
        return order;
    }

    public String deadLetter(String order) throws Exception {
        return read("deliveries?status=dead_letter&key=" + order)
                .getJsonArray("items")
                .getJsonObject(0)
                .getString("eventId");
    }

    public JsonObject read(String path) throws Exception {
        return answer(server.callAs("viewer", "/shop/outbox/api/" + path, null));
    }

    public JsonObject change(String path, String body) throws Exception {
        return answer(server.callAs("operator", "/shop/outbox/api/" + path, body));
    }

    public static JsonObject json(String text) {
        return JsonText.parse("The answer", text).asJsonObject();
    }

    private static JsonObject answer(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        assertThat(response.body()).doesNotContain(EMAIL);
        return json(response.body());
    }

    @Override
    public void close() {
        server.close();
        database.close();
    }
}
