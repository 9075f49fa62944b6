package dev.outboxee.bench;

import static java.util.Objects.requireNonNull;

import dev.outboxee.support.SharedDatabase;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;

/** Runs the workloads that the arguments name, or all of them, each on a throw-away database. */
public final class Benchmarks {
    private interface Workload {
        void run(SharedDatabase database, Options options) throws Exception;
    }

    private static final Map<String, Workload> WORKLOADS = new LinkedHashMap<>();

    static {
        WORKLOADS.put("drain", (database, options) -> new Comparison(database, options).drains());
        WORKLOADS.put("live", (database, options) -> new Comparison(database, options).live());
        WORKLOADS.put("fire", (database, options) -> new Firing(database, options).run());
        WORKLOADS.put("shapes", (database, options) -> new Scale(database, options).shapes());
        WORKLOADS.put("sizes", (database, options) -> new Scale(database, options).sizes());
        WORKLOADS.put("fan-out", (database, options) -> new Layouts(database, options).fanOut());
        WORKLOADS.put("two-nodes", (database, options) -> new Layouts(database, options).twoNodes());
        WORKLOADS.put("distant", (database, options) -> new Layouts(database, options).distant());
        WORKLOADS.put("inbox", (database, options) -> new Layouts(database, options).inbox());
        WORKLOADS.put("webhook", (database, options) -> new Transports(database, options).webhook());
        WORKLOADS.put("kafka", (database, options) -> new Transports(database, options).kafka());
        WORKLOADS.put("jms", (database, options) -> new Transports(database, options).jms());
        WORKLOADS.put("endpoints", (database, options) -> new ManyEndpoints(database, options).run());
        WORKLOADS.put("tenants", (database, options) -> new Recovery(database, options).tenants());
        WORKLOADS.put("failover", (database, options) -> new Recovery(database, options).failover());
        WORKLOADS.put("claim", (database, options) -> new ClaimCost(database, options).run());
        WORKLOADS.put("operations", (database, options) -> new Operations(database, options).run());
        WORKLOADS.put("soak", (database, options) -> new Soak(database, options).run());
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
                // A run that is ended early must leave no server behind.
                Thread remove = new Thread(new FutureTask<>(() -> {
                    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
                    database.close();
                    return name;
                }));
                Runtime.getRuntime().addShutdownHook(remove);
                requireNonNull(WORKLOADS.get(name)).run(database, options);
                Runtime.getRuntime().removeShutdownHook(remove);
            }
        }
    }
}
