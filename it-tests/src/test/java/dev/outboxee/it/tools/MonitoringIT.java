package dev.outboxee.it.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.it.admin.RunningShop;
import dev.outboxee.spi.Text;
import dev.outboxee.support.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped alerts and dashboard, against what the example really exposes. */
class MonitoringIT {
    private static final Pattern SELECTOR = Pattern.compile("(outbox_\\w+)(?:\\{([^}]*)})?");
    private static final Pattern GROUPING = Pattern.compile("by \\(([^)]*)\\)");

    @Test
    void everyQueryIsValidAndNamesRealMetricsAndLabels(@TempDir Path folder) throws Exception {
        List<String> queries =
                RunningShop.json(Files.readString(Checkout.path("monitoring/dashboard.json")))
                        .getJsonArray("panels")
                        .stream()
                        .flatMap(panel -> panel.asJsonObject().getJsonArray("targets").stream())
                        .map(target -> target.asJsonObject().getString("expr").replace("$__rate_interval", "5m"))
                        .collect(Collectors.toList());
        Path rules = Files.writeString(
                folder.resolve("rules.yml"),
                queries.stream()
                        .map(query -> "{record: q" + queries.indexOf(query) + ", expr: '" + query + "'}")
                        .collect(Collectors.joining(", ", "groups: [{name: dashboard, rules: [", "]}]")));
        Path alerts = Checkout.path("monitoring/alerts.yml");
        promtool("check", "rules", rules.toString(), alerts.toString());
        promtool("test", "rules", Checkout.path("monitoring/alerts-test.yml").toString());
        Pattern.compile("(?s)expr: >-(.*?)for:")
                .matcher(Files.readString(alerts))
                .results()
                .forEach(found -> queries.add(found.group(1)));
        assertThat(queries).hasSize(23);

        try (RunningShop shop = new RunningShop()) {
            shop.stuckOrder("xx");
            await().untilAsserted(() -> {
                String scrape = shop.server.get("/metrics");
                assertThat(scrape)
                        .containsPattern("outbox_depth\\{.*status=\"blocked\",topic=\"order.updated\",?} 2.0")
                        .containsPattern(
                                "outbox_delivery_latency_seconds_bucket\\{destination=\"warehouse\".*le=\"3600.0\",?} 2");
                queries.forEach(query -> assertNamesExist(query, scrape));
            });
        }
    }

    private static void assertNamesExist(String query, String scrape) {
        SELECTOR.matcher(query).results().forEach(selector -> {
            String series = scrape.lines()
                    .filter(line -> line.startsWith(selector.group(1) + "{"))
                    .findFirst()
                    .orElse("");
            assertThat(series).as(selector.group(1)).isNotEmpty();
            Stream.concat(
                            Pattern.compile("(\\w+)[=!]")
                                    .matcher(requireNonNullElse(selector.group(2), ""))
                                    .results()
                                    .map(label -> label.group(1)),
                            GROUPING.matcher(query).results().flatMap(labels -> Text.list(labels.group(1)).stream()))
                    .filter(label -> !label.equals("job"))
                    .forEach(label -> assertThat(series).as(query).contains(label + "=\""));
        });
    }

    private static void promtool(String... arguments) throws Exception {
        Process process = new ProcessBuilder(Stream.concat(Stream.of("promtool"), Arrays.stream(arguments))
                        .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
