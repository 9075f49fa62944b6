package dev.outboxee.bench.app;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** What the driver calls. */
@ApplicationScoped
@Path("/")
public class Producers {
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
                    .mapToObj(index -> threads.submit(
                            () -> load.produce(run.id(), index, batch -> business.commit(batch, load, run.arrivals()))))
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

    /** Begins a run whose events another node fires. */
    @POST
    @Path("expect")
    public void expect(@QueryParam("events") int events) {
        runs.begin(events);
    }

    @GET
    @Path("journal")
    @jakarta.ws.rs.Produces(MediaType.APPLICATION_JSON)
    public Arrivals.Journal journal() {
        return runs.arrivals().journal();
    }
}
