package dev.sonde.diff;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Stack;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the CPU samples of the garbage collector by their stacks, since many formats do not name threads. */
public final class CollectorThreads {
    /**
     * Where HotSpot's threads start: the parallel workers (of JDK 8, up to 17, and from 18), the concurrent threads, and
     * the VM thread, on which Serial collects.
     */
    private static final Set<String> ENTRIES = Set.of(
            "GCTaskThread::run",
            "GangWorker::loop",
            "GangWorker::run",
            "WorkerThread::run",
            "ConcurrentGCThread::run",
            "VMThread::run");

    private CollectorThreads() {}

    /**
     * Whether the run's sampler sees the JVM's own threads. Flight Recorder's does not, so its lack of such samples
     * does not mean that the collector was idle.
     */
    static boolean couldShowIn(ComparedRun run) {
        return run.whole().stacks.keySet().stream()
                .filter(CollectorThreads::isCpu)
                .flatMap(key -> key.stack().frames().stream())
                .anyMatch(frame -> isEntry(frame) || frame.method().name().equals("Thread::call_run"));
    }

    public static boolean ran(Stack stack) {
        return stack.frames().stream().anyMatch(CollectorThreads::isEntry);
    }

    static double cost(RunTotals totals) {
        return in(totals).mapToDouble(RunTotals.Weight::value).sum();
    }

    static double samples(RunTotals totals) {
        return in(totals).mapToDouble(RunTotals.Weight::count).sum();
    }

    private static Stream<RunTotals.Weight> in(RunTotals totals) {
        return totals.stacks.entrySet().stream()
                .filter(stack -> isCpu(stack.getKey()) && ran(stack.getKey().stack()))
                .map(stack -> stack.getValue());
    }

    private static boolean isCpu(RunTotals.Key key) {
        return key.event().equals(Event.CPU) || key.event().equals(Event.SAMPLES);
    }

    private static boolean isEntry(Frame frame) {
        return ENTRIES.contains(frame.method().name());
    }
}
