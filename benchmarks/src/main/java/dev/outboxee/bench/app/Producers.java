package dev.outboxee.bench.app;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** What the driver calls. */
@ApplicationScoped
@Path("/")
public class Producers {
    /** The JSON of a sample whose text is empty. */
    private static final int FRAME = 75;

    /** Serves the resources at the root of the WAR. */
    @ApplicationPath("/")
    public static class Root extends Application {}

    @Inject
    Runs runs;

    @Inject
    Business business;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threadFactory;

    /** Begins a run, and returns when all its events have committed. */
    @POST
    @Path("load")
    public void load(Load load) throws InterruptedException, ExecutionException {
        Runs.Run run = runs.begin(load.events());
        ExecutorService threads = Executors.newCachedThreadPool(threadFactory);
        try {
            for (Future<?> producer : IntStream.range(0, load.producers())
                    .mapToObj(index -> threads.submit(() -> produce(load, run, index)))
                    .toList()) {
                producer.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    /** Returns when all the run's events have arrived. */
    @GET
    @Path("arrivals")
    @jakarta.ws.rs.Produces(MediaType.APPLICATION_JSON)
    public Arrivals.Summary arrivals() throws InterruptedException {
        return runs.arrivals().await();
    }

    private void produce(Load load, Runs.Run run, int producer) {
        // Random letters, so that the database cannot compress a large payload away.
        String text = new Random(producer)
                .ints(Math.max(0, load.payload() - FRAME), 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        List<Sample> batch = new ArrayList<>();
        long next = System.nanoTime();
        for (int number = 0; number < load.events(); number++) {
            int lane = load.keys() == 0 ? number : number % load.keys();
            if (lane % load.producers() == producer) {
                batch.add(new Sample(
                        run.id(),
                        number,
                        load.keys() == 0 ? null : "key-" + lane,
                        load.tenants() == 0
                                ? null
                                : "tenant-" + (load.outgoing() ? "" : run.id() + "-") + lane % load.tenants(),
                        load.handlerMillis(),
                        text));
            }
            if (batch.size() == load.perTransaction() || (number == load.events() - 1 && !batch.isEmpty())) {
                if (load.perSecond() > 0) {
                    next += TimeUnit.SECONDS.toNanos(1) / load.perSecond();
                    LockSupport.parkNanos(next - System.nanoTime());
                }
                business.commit(batch, load, run.arrivals());
                batch.clear();
            }
        }
    }
}
