package dev.sonde.benchmarks.programs;

import dev.sonde.benchmarks.measure.Checkout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;

/** Runs a program. The arguments are its name, the seconds at which its fault starts and stops, and its length. */
public final class ProgramRunner {
    public static final String USE_CASE = ProgramRunner.class.getName() + ".operation";

    private static final Map<String, Callable<Program>> PROGRAMS = Map.ofEntries(
            Map.entry("gc", SessionCache::new),
            Map.entry("warm-up", Scraper::new),
            Map.entry("deopt", RuleEngine::new),
            Map.entry("lock", SharedIndex::new),
            Map.entry("faults", ScratchBuffers::new),
            Map.entry("neighbour", BusyNeighbours::new),
            Map.entry("fsync", PageJournal::new),
            Map.entry("classes", Plugins::new),
            Map.entry("exceptions", Importer::new),
            Map.entry("pool", PooledQueries::new),
            Map.entry("surge", ReadingUsers::new),
            Map.entry("unknown", Backoff::new));

    private final Program program;
    private volatile boolean faulty;

    private ProgramRunner(Program program) {
        this.program = program;
    }

    /** The class path is the benchmark's own. */
    public static List<String> command(String name, int fromSeconds, int untilSeconds, int seconds) {
        return Checkout.java(
                "-Xms256m",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                ProgramRunner.class.getName(),
                name,
                fromSeconds,
                untilSeconds,
                seconds);
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        ProgramRunner runner =
                new ProgramRunner(Objects.requireNonNull(PROGRAMS.get(args[0])).call());
        for (int i = 0; i < runner.program.threads(); i++) {
            Thread worker = new Thread(runner::work, "worker-" + i);
            worker.setDaemon(true);
            worker.start();
        }
        ToLongFunction<String> left =
                seconds -> start + TimeUnit.SECONDS.toNanos(Long.parseLong(seconds)) - System.nanoTime();
        BooleanSupplier inFault = () -> left.applyAsLong(args[2]) > 0;
        TimeUnit.NANOSECONDS.sleep(left.applyAsLong(args[1]));
        while (inFault.getAsBoolean()) {
            runner.faulty = true;
            runner.program.meanwhile(inFault);
        }
        runner.faulty = false;
        TimeUnit.NANOSECONDS.sleep(left.applyAsLong(args[3]));
    }

    private void work() {
        try {
            while (true) {
                operation();
                program.idle(faulty);
            }
        } catch (Exception e) {
            System.err.println("The program failed: " + e);
            System.exit(1);
        }
    }

    private void operation() throws Exception {
        program.operation(faulty);
    }
}
