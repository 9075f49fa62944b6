package dev.outboxee.it.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On a server with OpenTelemetry, and no MicroProfile Metrics. */
class TelemetryIT {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

    @Test
    void aRequestsTraceReachesEachAttemptAndMetricsAreExported() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                HttpReceiver receiver = new HttpReceiver(0);
                Liberty server = new Liberty(database.serverVariables()).withTelemetry(true)) {
            receiver.answer("hook", HttpReceiver.status(503));
            server.deploy(Wars.withTransport(
                                    Wars.withOutbox(
                                            "app",
                                            "outbox.destinations=hook",
                                            "outbox.webhook.allowed-networks=127.0.0.1",
                                            "outbox.destination.hook.type=webhook",
                                            "outbox.destination.hook.topics=*",
                                            "outbox.retry.max-delay=500ms",
                                            "outbox.destination.hook.url=" + receiver.url("hook"),
                                            "outbox.destination.hook.secret=" + WebhookSignatures.newSecret()),
                                    "webhook")
                            .addClass(Signup.class))
                    .start();

            server.call(
                    "GET",
                    "/app/signup",
                    new byte[0],
                    "traceparent",
                    "00-" + TRACE + "-00f067aa0ba902b7-01",
                    "tracestate",
                    "shop=7");
            await().until(() -> receiver.requests("hook").size() >= 3);
            server.awaitLog("outbox.depth");
            receiver.answer("hook", HttpReceiver.status(204));
            await().untilAsserted(() ->
                    assertThat(server.log()).containsPattern("name=outbox.delivery.latency.*destination=\"hook\""));

            List<HttpReceiver.Request> requests = receiver.requests("hook");
            assertThat(requests)
                    .extracting(request -> request.header("traceparent"))
                    .doesNotHaveDuplicates()
                    .allMatch(parent -> parent.startsWith("00-" + TRACE));
            assertThat(requests.get(0).header("tracestate")).isEqualTo("shop=7");
            assertThat(requests.get(0).body()).contains("555-0100");
            String log = server.log();
            assertThat(log)
                    .contains(
                            "'create user.new' : " + TRACE,
                            "'deliver hook' : " + TRACE + " "
                                    + requests.get(0).header("traceparent").split("-", -1)[2])
                    .containsPattern("name=outbox.errors.*reason=\"http_5xx\"")
                    .containsPattern(
                            "outbox.attempt outcome=failed event=\\S+ topic=user.new destination=hook attempt=1 latency_ms=\\d+ status=503 reason=rebuffed")
                    .doesNotContain("555-0100", "attempt=2 latency_ms", "FFDC");
        }
    }
}
