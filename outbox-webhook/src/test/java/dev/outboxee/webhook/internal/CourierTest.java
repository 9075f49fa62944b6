package dev.outboxee.webhook.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.TestSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names are resolved by a fake, and only ever to this test's own receiver. */
@org.junit.jupiter.api.Timeout(60)
class CourierTest {
    private static final Duration BRIEF = Duration.ofMillis(500);
    private static final Duration LONG = Duration.ofMinutes(5);

    private final InMemoryDnsResolver names = new InMemoryDnsResolver();

    @AutoClose
    final HttpReceiver receiver = new HttpReceiver(0);

    @AutoClose
    final Courier courier = courier("outbox.webhook.allowed-networks=127.0.0.1/32");

    CourierTest() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Stream.of("hooks.test", "my_hooks", "127.0.0.1").forEach(name -> names.add(name, loopback));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hooks.test", "my_hooks", "127.0.0.1"})
    void aHostThatResolvesInsideIsRefusedUnlessItsNetworkIsAllowed(String host) throws IOException {
        String url = "http://" + host + ":" + receiver.port() + "/in";
        try (Courier strict = courier()) {
            assertThatThrownBy(() -> strict.post(new HttpPost(url), LONG)).hasMessageContaining("allowed-networks");
        }
        assertThat(receiver.requests("in")).isEmpty();
        assertThat(courier.post(new HttpPost(url), LONG).status()).isEqualTo(204);
    }

    @Test
    void aRedirectIsNotFollowedAnErrorIsNotRepeatedAndNoCookieIsKept() throws IOException {
        receiver.answer(
                "moved", HttpReceiver.status(307, "Location", receiver.url("other"), "Set-Cookie", "a=b; Path=/"));
        receiver.answer("busy", HttpReceiver.status(503, "Retry-After", "1"));

        assertThat(post("moved", LONG).status()).isEqualTo(307);
        assertThat(post("busy", LONG)).isEqualTo(new Courier.Answer(503, "1", ""));
        assertThat(receiver.requests("other")).isEmpty();
        assertThat(receiver.requests("busy")).singleElement().satisfies(request -> assertThat(request.header("cookie"))
                .isNull());
    }

    @Test
    void aReceiverThatNeverAnswersIsCutOffAtTheDeadline() {
        receiver.answer("silent", HttpReceiver.never());

        assertThatThrownBy(() -> post("silent", BRIEF)).hasMessage("No answer within 500ms");
    }

    @Test
    void aBodyThatDripsIsCutOffAtTheDeadline() throws IOException {
        receiver.answer("drip", exchange -> {
            exchange.sendResponseHeaders(500, 0);
            while (true) {
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
                Thread.sleep(100);
            }
        });

        assertThat(post("drip", Duration.ofSeconds(2)).status()).isEqualTo(500);
    }

    @Test
    void aBodyWithoutEndIsCutOffAtItsCap() throws IOException {
        receiver.answer("flood", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write("x".repeat(8192).getBytes(UTF_8));
            }
        });

        assertThat(post("flood", LONG)).isEqualTo(new Courier.Answer(200, null, "x".repeat(500)));
    }

    private Courier.Answer post(String path, Duration timeout) throws IOException {
        return courier.post(new HttpPost(receiver.url(path)), timeout);
    }

    private Courier courier(String... settings) {
        return new Courier(new GuardedResolver(names, new Networks(TestSettings.of(settings))), Thread::new);
    }
}
