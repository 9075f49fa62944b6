package dev.outboxee.support;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Starts a task on several threads at the same moment, and rethrows the first failure. */
public final class Race {

    /** The task, told which runner it is. */
    public interface Task {
        void run(int runner) throws Exception;
    }

    private Race() {}

    public static void run(int runners, Task task) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(runners);
        CyclicBarrier start = new CyclicBarrier(runners);
        List<Callable<Integer>> tasks = IntStream.range(0, runners)
                .<Callable<Integer>>mapToObj(runner -> () -> {
                    start.await();
                    task.run(runner);
                    return runner;
                })
                .toList();
        try {
            ExecutorCompletionService<Integer> results = new ExecutorCompletionService<>(threads);
            tasks.forEach(results::submit);
            for (int ended = 0; ended < runners; ended++) {
                requireNonNull(results.poll(3, TimeUnit.MINUTES), "A runner did not end")
                        .get();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
