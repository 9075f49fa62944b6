package dev.outboxee.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.it.chaos.Journal.Kind;
import dev.outboxee.support.Checkout;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Two servers on one PostgreSQL, with producers on both and one fault after another. */
final class Chaos implements AutoCloseable {
    enum Fault {
        KILL,
        FREEZE,
        DATABASE
    }

    private static final int PRODUCERS = 6;

    private final SharedDatabase database = new SharedDatabase(Vendor.POSTGRESQL);
    private final Path file = Files.createTempFile(Path.of("target").toAbsolutePath(), "chaos", ".journal");
    private final Journal journal = new Journal(file);
    private final List<Liberty> nodes = new ArrayList<>();
    private final AtomicInteger produced = new AtomicInteger();
    private final AtomicLong seeds = new AtomicLong(Long.getLong("chaos.seed", 1) << 32);
    private final List<String> options = new ArrayList<>();
    private final Duration lease;
    private final WebArchive war;

    /** Producers wait here, so that the events are spread over the faults. */
    private volatile int allowance;

    private volatile boolean producing = true;

    Chaos(Duration lease) throws Exception {
        this.lease = lease;
        this.war = Wars.withOutbox("chaos", "outbox.lease=" + lease, "outbox.retry.initial-delay=100ms")
                .addClasses(Ledger.class, Receivers.class, Journal.class);
        Queries.execute(database.dataSource(), """
                CREATE TABLE account AS SELECT id, 0 AS entries FROM generate_series(0, %d) id;
                ALTER TABLE account ADD PRIMARY KEY (id);
                CREATE TABLE entry (id bigint PRIMARY KEY, account integer, number integer)""".formatted(Ledger.ACCOUNTS));
    }

    Chaos settings(String... settings) {
        Arrays.stream(settings).forEach(setting -> options.add("-D" + setting));
        return this;
    }

    /** Puts an altered copy of one of the store's SQL files ahead of the real one. */
    Chaos sabotage(String sqlFile, String right, String wrong) throws IOException {
        String resource = "dev/outboxee/jpa/internal/store/" + sqlFile;
        String sql = Files.readString(Checkout.path("outbox-jpa/src/main/resources/" + resource));
        assertThat(sql).contains(right);
        war.addAsResource(new StringAsset(sql.replace(right, wrong)), resource);
        return this;
    }

    Checker.Report run(int events, List<Fault> faults, boolean failingHandlers) throws Exception {
        for (int i = 0; i < 2; i++) {
            nodes.add(new Liberty(database.serverVariables())
                    .deploy(war)
                    .jvmOptions(options.toArray(String[]::new))
                    .jvmOptions("-Dchaos.journal=" + file, "-Dchaos.failing=" + failingHandlers));
            nodes.get(i).start();
        }
        ExecutorService producers = Executors.newFixedThreadPool(PRODUCERS);
        IntStream.range(0, PRODUCERS).forEach(i -> producers.execute(() -> produce(nodes.get(i % 2))));
        try {
            int share = events / (faults.size() + 1) + 1;
            for (int i = 0; i < faults.size(); i++) {
                // The fault strikes in the middle of a share, while both nodes are busy.
                int middle = produced.get() + share / 2;
                allowance = produced.get() + share;
                awaitProduced(middle);
                inflict(faults.get(i), nodes.get(i % 2));
            }
            allowance = Math.max(events, produced.get() + share);
            awaitProduced(allowance);
        } finally {
            producing = false;
            producers.shutdown();
        }
        assertThat(producers.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
        awaitQuiet();
        Map<Long, Checker.Entry> committed =
                database.column("SELECT concat_ws(' ', id, account, number) FROM entry").stream()
                        .map(row -> row.split(" ", -1))
                        .collect(Collectors.toMap(
                                row -> Long.valueOf(row[0]),
                                row -> new Checker.Entry(Integer.parseInt(row[1]), Integer.parseInt(row[2]))));
        Checker.Report report = new Checker(committed, journal.read(), lease).check(Receivers.NAMES);
        System.out.println(report);
        return report;
    }

    private void inflict(Fault fault, Liberty node) throws Exception {
        long process = fault == Fault.DATABASE ? Journal.EVERYONE : node.pid();
        if (fault != Fault.DATABASE) {
            await().pollInterval(Duration.ofMillis(5))
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> isMidCall(process));
        }
        journal.write(Kind.FAULT, process);
        switch (fault) {
            case KILL -> {
                node.kill();
                journal.write(Kind.DEAD, process);
                node.start();
            }
            case FREEZE -> {
                node.signal("STOP");
                Thread.sleep(lease.plusSeconds(4).toMillis());
                journal.write(Kind.MENDED, process);
                node.signal("CONT");
            }
            case DATABASE -> {
                database.stop();
                database.start();
                journal.write(Kind.MENDED, process);
            }
        }
    }

    /** Whether the process has just begun a call that will be slow and then fail. Until it has, producers go on. */
    private boolean isMidCall(long process) throws IOException {
        allowance = Math.max(allowance, produced.get() + 1);
        return journal.tail().stream()
                .anyMatch(line -> line.kind() == Kind.START
                        && line.process() == process
                        && line.destination().equals("moody")
                        && line.entry() % 100 == 0
                        && line.millis() > System.currentTimeMillis() - 30);
    }

    private void produce(Liberty node) {
        while (producing) {
            try {
                if (produced.get() < allowance) {
                    produced.addAndGet(Integer.parseInt(node.get("/chaos/post?seed=" + seeds.incrementAndGet())));
                    continue;
                }
            } catch (IOException e) {
                // A fault cut the request off. The entry table says what it committed.
            } catch (InterruptedException e) {
                return;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }

    private void awaitProduced(int events) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(20))
                .until(() -> produced.get() >= events);
    }

    /** What has not arrived when the journal has been silent for well over a lease is lost. */
    private void awaitQuiet() throws IOException, InterruptedException {
        for (long size = -1; size != Files.size(file); ) {
            size = Files.size(file);
            Thread.sleep(lease.plusSeconds(4).toMillis());
        }
    }

    @Override
    public void close() throws IOException {
        nodes.forEach(Liberty::close);
        database.close();
    }
}
