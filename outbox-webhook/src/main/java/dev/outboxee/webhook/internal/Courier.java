package dev.outboxee.webhook.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.spi.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Makes one HTTP exchange at a time for each caller, within one deadline and in bounded memory. */
final class Courier implements AutoCloseable {
    /** A longer body is cut off with its connection. */
    private static final int MOST_BODY = 16 * 1024;

    private static final int EXCERPT = 500;

    /** The answer, with the start of its body. */
    record Answer(int status, @Nullable String retryAfter, String excerpt) {}

    private final ScheduledThreadPoolExecutor alarms;
    private final CloseableHttpClient client;

    Courier(DnsResolver resolver, ThreadFactory threads) {
        PoolingHttpClientConnectionManager pool = PoolingHttpClientConnectionManagerBuilder.create()
                .setDnsResolver(resolver)
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .http1Config(Http1Config.custom()
                                .setMaxLineLength(16 * 1024)
                                .setMaxHeaderCount(200)
                                .build())
                        .build())
                // The dispatcher limits concurrency, so nothing waits for the pool.
                .setPoolConcurrencyPolicy(PoolConcurrencyPolicy.LAX)
                .setMaxConnPerRoute(10_000)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        // Leaves time for a name's next address.
                        .setConnectTimeout(Timeout.ofSeconds(10))
                        .setSocketTimeout(Timeout.DISABLED)
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .setTimeToLive(TimeValue.ofMinutes(5))
                        .build())
                .build();
        client = HttpClients.custom()
                .setConnectionManager(pool)
                // A proxy would resolve the name itself, past the address check.
                .setRoutePlanner(new DefaultRoutePlanner(null))
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setAuthenticationEnabled(false)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .setUserAgent("outbox-ee")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .disableAuthCaching()
                .disableConnectionState()
                .build();
        alarms = new ScheduledThreadPoolExecutor(1, threads);
        alarms.setRemoveOnCancelPolicy(true);
        var unused =
                alarms.scheduleWithFixedDelay(() -> pool.closeIdle(TimeValue.ofSeconds(30)), 10, 10, TimeUnit.SECONDS);
    }

    /** An interrupt does not end a socket read, so an alarm closes the socket. */
    Answer post(HttpPost request, Duration timeout) throws IOException {
        Future<?> alarm = alarms.schedule(request::cancel, timeout.toNanos(), TimeUnit.NANOSECONDS);
        try {
            ClassicHttpResponse response = client.executeOpen(null, request, null);
            Header retryAfter = response.getFirstHeader("Retry-After");
            return new Answer(
                    response.getCode(), retryAfter == null ? null : retryAfter.getValue(), body(request, response));
        } catch (IOException | RuntimeException e) {
            if (request.isCancelled()) {
                throw new IOException("No answer within " + Settings.format(timeout), e);
            }
            throw e;
        } finally {
            alarm.cancel(false);
        }
    }

    /** The status has decided the outcome, so a body that breaks off changes nothing. */
    private static String body(HttpPost request, ClassicHttpResponse response) {
        byte[] body = {};
        try (response) {
            body = response.getEntity() == null
                    ? body
                    : response.getEntity().getContent().readNBytes(MOST_BODY);
            if (body.length == MOST_BODY) {
                // Closing the response would read the rest.
                request.cancel();
            }
        } catch (IOException e) {
            request.cancel();
        }
        return new String(body, 0, Math.min(EXCERPT, body.length), UTF_8);
    }

    @Override
    public void close() {
        alarms.shutdownNow();
        client.close(CloseMode.IMMEDIATE);
    }
}
