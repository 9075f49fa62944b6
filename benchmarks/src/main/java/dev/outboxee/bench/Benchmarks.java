package dev.outboxee.bench;

import static java.util.Objects.requireNonNull;

import dev.outboxee.support.SharedDatabase;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs the workloads that the arguments name, or all of them, each on a throw-away database. */
public final class Benchmarks {
    private interface Workload {
        void run(SharedDatabase database, Options options) throws Exception;
    }

    private static final Map<String, Workload> WORKLOADS = new TreeMap<>(Map.of(
            "drain",
            (database, options) -> new Comparison(database, options).drains(),
            "live",
            (database, options) -> new Comparison(database, options).live(),
            "webhook",
            (database, options) -> new Transports(database, options).webhook(),
            "kafka",
            (database, options) -> new Transports(database, options).kafka(),
            "jms",
            (database, options) -> new Transports(database, options).jms(),
            "endpoints",
            (database, options) -> new Transports(database, options).endpoints(),
            "operations",
            (database, options) -> new Operations(database, options).run(),
            "claim",
            (database, options) -> new ClaimCost(database, options).run(),
            "failover",
            (database, options) -> new Recovery(database, options).failover(),
            "tenants",
            (database, options) -> new Recovery(database, options).tenants()));

    static {
        WORKLOADS.put("scale", (database, options) -> new Scale(database, options).run());
    }

    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(Arrays.stream(arguments)
                .filter(argument -> argument.contains("="))
                .map(argument -> argument.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
        List<String> names = Arrays.stream(arguments)
                .filter(argument -> !argument.contains("="))
                .toList();
        if (!WORKLOADS.keySet().containsAll(names)) {
            throw new IllegalArgumentException("The workloads are " + WORKLOADS.keySet() + ", not " + names);
        }
        System.out.printf(
                "%s, Java %s, %d %s cores%n",
                options.database().id(),
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"));
        for (String name : names.isEmpty() ? WORKLOADS.keySet() : names) {
            try (SharedDatabase database = new SharedDatabase(options.database())) {
                requireNonNull(WORKLOADS.get(name)).run(database, options);
            }
        }
    }
}
