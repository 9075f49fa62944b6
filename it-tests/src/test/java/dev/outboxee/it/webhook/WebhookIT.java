package dev.outboxee.it.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.WebhookSignatures;
import dev.outboxee.it.ArquillianServer;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.HttpReceiver.Request;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.Wars;
import dev.outboxee.webhook.WebhookEndpoint;
import dev.outboxee.webhook.Webhooks;
import io.cloudevents.CloudEvent;
import io.cloudevents.http.HttpMessageFactory;
import jakarta.annotation.Resource;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** From {@code fire()} to a receiver that the test starts on loopback. Each test has a tenant and an endpoint of its own. */
@ExtendWith(ArquillianExtension.class)
class WebhookIT {
    private static final String SECRET = "whsec_" + "c2Vj".repeat(10);

    @Outbox(value = "order.placed", version = 2)
    public record Placed(
            @Outbox.Tenant String tenant,
            @Outbox.Key String key,
            @Outbox.Header("note") String note) {}

    @Outbox("audit.entry")
    public record Audited(@Outbox.Key String key) {}

    private final String id = UUID.randomUUID().toString();
    private HttpReceiver receiver;

    @Inject
    Webhooks webhooks;

    @Inject
    OutboxAdmin admin;

    @Inject
    Event<Object> events;

    @Inject
    UserTransaction transaction;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    @Deployment
    static WebArchive deployment() throws IOException {
        WebArchive war = ArquillianServer.war(
                "webhook",
                WebhookIT.class,
                "outbox.encryption-key=" + "A".repeat(43) + "=",
                "outbox.webhook.allowed-networks=127.0.0.1/32",
                "outbox.retry.max-delay=50ms",
                "outbox.retry.max-attempts=2",
                "outbox.source=/shop",
                "audit.port=" + Liberty.freePort(),
                "outbox.destinations=audit",
                "outbox.destination.audit.type=Webhook",
                "outbox.destination.audit.topics=audit.*",
                "outbox.destination.audit.url=http://127.0.0.1:${audit.port}/audit",
                "outbox.destination.audit.secret=" + SECRET,
                "outbox.destination.audit.body=payload",
                "outbox.destination.audit.header.X-Api-Key=k 1");
        return Wars.withLibraries(Wars.withTransport(war, "webhook"), List.of("standardwebhooks-", "cloudevents-"))
                .addClass(HttpReceiver.class);
    }

    @BeforeEach
    void listen() throws IOException {
        receiver = new HttpReceiver(0);
    }

    @AfterEach
    void stopListening() {
        receiver.close();
    }

    @Test
    void otherPeoplesLibrariesAcceptTheSignatureAndTheCloudEvent() throws Exception {
        webhooks.save(endpoint(id).header("Authorization", "Bearer t0ken"));
        commit(new Placed(id, "k1", "é\r\nX-Evil: \"100%\""));

        Request request = requests(id, 1).get(0);
        new Webhook(SECRET).verify(request.body(), request.headers());
        CloudEvent event = HttpMessageFactory.createReaderFromMultimap(
                        request.headers(), request.body().getBytes(UTF_8))
                .toEvent();
        JsonObject body = Json.createReader(new StringReader(request.body())).readObject();
        assertThat(List.of(
                        event.getType(),
                        event.getSource().toString(),
                        event.getSubject(),
                        event.getExtension("tenant"),
                        event.getDataContentType()))
                .isEqualTo(List.of("order.placed", "/shop", "k1", id, "application/json"));
        assertThat(List.of(request.header("webhook-id"), request.header("idempotency-key"), body.getString("id")))
                .containsOnly(event.getId());
        assertThat(Instant.parse(body.getString("timestamp")))
                .isEqualTo(event.getTime().toInstant());
        assertThat(List.of(
                        body.getString("type"),
                        body.getInt("schemaVersion"),
                        body.getJsonObject("data").getString("key")))
                .isEqualTo(List.of("order.placed", 2, "k1"));
        assertThat(request.headers())
                .containsEntry("authorization", List.of("Bearer t0ken"))
                .containsEntry("outbox-header-note", List.of("%C3%A9%0D%0AX-Evil:%20%22100%25%22"))
                .doesNotContainKey("x-evil");
        awaitRows(id, "d.status", "delivered");
        assertThat(rows(id, "d.receipt").get(0)).matches("HTTP 204 in \\d+ ms");
    }

    @Test
    void aConfiguredEndpointGetsTheBarePayloadWithItsHeader() throws Exception {
        try (HttpReceiver audit = new HttpReceiver(ConfigProvider.getConfig().getValue("audit.port", Integer.class))) {
            commit(new Audited("k"));

            Request request = await().until(() -> audit.requests("audit"), found -> !found.isEmpty())
                    .get(0);
            assertThat(List.of(request.body(), request.header("x-api-key"))).containsExactly("{\"key\":\"k\"}", "k 1");
            assertThat(WebhookSignatures.of(SECRET)
                            .verify(request::header, request.body().getBytes(UTF_8)))
                    .isTrue();
        }
    }

    @Test
    void anEndpointGetsOnlyItsTenantsEventsInOrder() throws Exception {
        webhooks.save(endpoint(id));
        commit(IntStream.range(0, 60)
                .mapToObj(i -> new Placed(i % 3 == 0 ? id : i % 3 == 1 ? id + " " : null, "k", "" + i))
                .toArray());

        awaitRows(id, "d.status", Collections.nCopies(20, "delivered").toArray(String[]::new));
        assertThat(receiver.requests(id))
                .extracting(request -> Integer.valueOf(request.header("outbox-header-note")))
                .isEqualTo(IntStream.range(0, 20).mapToObj(i -> 3 * i).toList());
    }

    @Test
    void eachStatusHasItsOutcomeAndNoneGetsAQuickSecondTry() throws Exception {
        Map<Integer, Integer> attempts = new TreeMap<>(Map.of(400, 1, 409, 1, 422, 1));
        Stream.of(301, 401, 403, 404, 408, 425, 429, 500, 503).forEach(status -> attempts.put(status, 2));
        attempts.keySet().forEach(status -> {
            receiver.answer(id + status, HttpReceiver.status(status));
            webhooks.save(endpoint(id + status));
        });
        webhooks.save(endpoint(id).url(receiver.url(id + "lenient")).setting("client-errors", "retry"));
        receiver.answer(id + "lenient", HttpReceiver.status(400));
        commit(new Placed(id, "k", null));

        attempts.forEach((status, expected) -> {
            awaitRows(id + status, "CONCAT(d.status, ' ', d.attempts)", "dead_letter " + expected);
            assertThat(receiver.requests(id + status)).hasSize(expected);
            assertThat(rows(id + status, "d.last_error").get(0)).contains("HTTP " + status);
        });
        awaitRows(id, "CONCAT(d.status, ' ', d.attempts)", "dead_letter 2");
    }

    @Test
    void retryAfterIsNeverEarlyIsCappedAndHoldsTheWholeEndpoint() throws Exception {
        Instant date = Instant.now().plusSeconds(5).truncatedTo(ChronoUnit.SECONDS);
        Map<String, String> values = Map.of(
                "seconds",
                "2",
                "date",
                DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
                        .format(date.atOffset(ZoneOffset.UTC)),
                "junk",
                "soon",
                "huge",
                "9".repeat(40));
        values.forEach((kind, value) -> {
            receiver.answer(id + kind, exchange -> HttpReceiver.status(
                            receiver.requests(id + kind).size() > 1 ? 200 : kind.equals("date") ? 503 : 429,
                            "Retry-After",
                            value)
                    .give(exchange));
            webhooks.save(endpoint(id + kind)
                    .setting("concurrency", "1")
                    .setting("max-retry-after", kind.equals("huge") ? "3s" : ""));
        });
        commit(new Placed(id, "a", null), new Placed(id, "b", null));

        values.keySet().forEach(kind -> awaitRows(id + kind, "d.status", "delivered", "delivered"));
        assertThat(requests(id + "seconds", 3).get(1).at())
                .isAfterOrEqualTo(requests(id + "seconds", 3).get(0).at().plusSeconds(2));
        assertThat(requests(id + "huge", 3).get(1).at())
                .isAfterOrEqualTo(requests(id + "huge", 3).get(0).at().plusSeconds(3));
        assertThat(requests(id + "date", 3).get(1).at()).isAfterOrEqualTo(date);
    }

    @Test
    void goneKeepsTheBacklogAndACorrectionMendsIt() throws Exception {
        receiver.answer(id, HttpReceiver.status(410));
        webhooks.save(endpoint(id));
        commit(new Placed(id, "k", "1"), new Placed(id, "k", "2"));
        await().pollInSameThread().until(() -> webhooks.find(id).orElseThrow().paused());
        awaitRows(id, "CONCAT(d.status, ' ', d.attempts)", "pending 0", "pending 0");

        String corrected = WebhookSignatures.newSecret();
        webhooks.save(WebhookEndpoint.forTenant(id, id).url(receiver.url("new")).secret(corrected));

        for (Request request : requests("new", 2)) {
            new Webhook(corrected).verify(request.body(), request.headers());
        }
        assertThat(receiver.requests(id)).hasSize(1);
    }

    @Test
    void aTimeoutIsRetriedWithNoQuickSecondTry() throws Exception {
        receiver.answer(id, HttpReceiver.never());
        webhooks.save(endpoint(id).setting("delivery.timeout", "1s"));
        commit(new Placed(id, "k", null));

        awaitRows(id, "CONCAT(d.status, ' ', d.attempts)", "dead_letter 2");
        assertThat(rows(id, "d.last_error").get(0)).contains("No answer within 1s");
        assertThat(receiver.requests(id)).hasSize(2);
    }

    @Test
    void duringARotationBothSecretsVerifyAndAfterItOnlyTheNewOne() throws Exception {
        String second = WebhookSignatures.newSecret();
        String third = WebhookSignatures.newSecret();
        webhooks.save(endpoint(id));
        webhooks.rotateSecret(id, second, Duration.ofDays(1));
        commit(new Placed(id, "k", null));
        Request during = requests(id, 1).get(0);
        webhooks.rotateSecret(id, third, Duration.ZERO);
        commit(new Placed(id, "k", null));
        Request after = requests(id, 2).get(1);

        new Webhook(SECRET).verify(during.body(), during.headers());
        new Webhook(second).verify(during.body(), during.headers());
        new Webhook(third).verify(after.body(), after.headers());
        assertThatThrownBy(() -> new Webhook(second).verify(after.body(), after.headers()))
                .hasMessageContaining("signature");
        assertThat(webhooks.list(id).toString()).contains(receiver.url(id)).doesNotContain("whsec_");
    }

    @Test
    void theVerifierTakesAnotherLibrarysSignatureAndRefusesAChangedOrOldOne() throws Exception {
        long now = Instant.now().getEpochSecond();
        WebhookSignatures signatures = WebhookSignatures.of(WebhookSignatures.newSecret() + ", " + SECRET);
        for (long time : new long[] {now, now - 600, now + 600}) {
            Map<String, String> headers = Map.of(
                    "webhook-id",
                    "msg_1",
                    "webhook-timestamp",
                    "" + time,
                    "webhook-signature",
                    "v2,other " + new Webhook(SECRET).sign("msg_1", time, "{}"));
            assertThat(signatures.verify(headers::get, "{}".getBytes(UTF_8))).isEqualTo(time == now);
            assertThat(signatures.verify(headers::get, "{ }".getBytes(UTF_8))).isFalse();
        }
        assertThat(signatures.verify(name -> null, new byte[0])).isFalse();
    }

    @Test
    void removingAnEndpointDiscardsItsBacklog() throws Exception {
        webhooks.save(endpoint(id));
        admin.pause(webhooks.find(id).orElseThrow().destination(), "");
        commit(new Placed(id, "k", null));

        assertThat(List.of(webhooks.remove(id), webhooks.remove(id))).containsExactly(true, false);
        assertThat(rows(id, "d.status")).containsExactly("discarded");
        webhooks.save(endpoint(id));
        commit(new Placed(id, "k", null));
        awaitRows(id, "d.status", "discarded", "delivered");
    }

    @Test
    void aBadEndpointIsRefusedWithTheReasonAndWithoutItsSecrets() {
        webhooks.save(endpoint(id + "taken"));
        admin.pause("webhook:" + id + "taken", "");
        Map<WebhookEndpoint, String> cases = new LinkedHashMap<>();
        cases.put(endpoint(id).url("hunter2.test/hook"), "must begin with https://");
        cases.put(endpoint(id).url("https://hooks.test/hunter2 x"), "is not a URL");
        cases.put(endpoint(id).url("https://me:hunter2@hooks.test/"), "holds a user name");
        cases.put(endpoint(id).url("http://127.0.0.2/hunter2"), "is not a public address");
        cases.put(endpoint(id).url(""), "url of webhook:" + id + " is missing");
        cases.put(endpoint(id).secret("hunter2!"), "is not Base64");
        cases.put(endpoint(id).secret("whsec_hunter22"), "has 6 bytes");
        cases.put(endpoint(id).topics("order*"), "after a dot");
        cases.put(endpoint(id).header("X-Key", "hunter2\r\nX: y"), "on one line");
        cases.put(endpoint(id).header("Webhook-Id", "hunter2"), "not a header that can be set");
        cases.put(endpoint(id).setting("rate", "fast"), "is not a rate");
        cases.put(endpoint(id).setting("secrte", "hunter2"), "the nearest is secret");
        cases.put(endpoint(id).setting("delivery.timeout", "1h"), "exceeds the longest timeout");
        cases.put(WebhookEndpoint.forAllTenants(id + "taken"), "another tenant");

        cases.forEach((endpoint, reason) -> assertThatThrownBy(() -> webhooks.save(endpoint))
                .isInstanceOf(OutboxException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hunter2"));
        assertThat(webhooks.find(id)).isEmpty();
        assertThatThrownBy(() -> WebhookEndpoint.forTenant(id, null)).hasMessageContaining("forAllTenants");
    }

    private WebhookEndpoint endpoint(String name) {
        return WebhookEndpoint.forTenant(name, id)
                .url(receiver.url(name))
                .topics("order.*")
                .secret(SECRET);
    }

    private void commit(Object... fired) throws Exception {
        transaction.begin();
        Arrays.stream(fired).forEach(events::fire);
        transaction.commit();
    }

    private List<Request> requests(String path, int count) {
        return await().atMost(Duration.ofSeconds(30))
                .until(() -> receiver.requests(path), found -> found.size() >= count);
    }

    private List<String> rows(String name, String column) {
        return Queries.column(
                shop,
                "SELECT " + column + " FROM webhook_delivery d WHERE d.destination = ? ORDER BY d.position",
                "webhook:" + name);
    }

    private void awaitRows(String name, String column, String... expected) {
        await().pollInSameThread().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertThat(rows(name, column))
                .containsExactly(expected));
    }
}
