package dev.sonde.diff;

import dev.sonde.profile.Event;
import dev.sonde.profile.scope.JvmThread;
import java.util.stream.Stream;

/** Finds the CPU samples of the garbage collector by their stacks, since many formats do not name threads. */
final class CollectorThreads {
    private CollectorThreads() {}

    /**
     * Whether the run's sampler sees the JVM's own threads. Flight Recorder's does not, so its lack of such samples
     * does not mean that the collector was idle.
     */
    static boolean couldShowIn(ComparedRun run) {
        return run.whole().stacks.keySet().stream()
                .filter(CollectorThreads::isCpu)
                .map(RunTotals.Key::stack)
                .anyMatch(stack -> JvmThread.GC.ran(stack)
                        || stack.frames().stream()
                                .anyMatch(frame -> frame.method().name().equals("Thread::call_run")));
    }

    static double cost(RunTotals totals) {
        return in(totals).mapToDouble(RunTotals.Weight::value).sum();
    }

    static double samples(RunTotals totals) {
        return in(totals).mapToDouble(RunTotals.Weight::count).sum();
    }

    private static Stream<RunTotals.Weight> in(RunTotals totals) {
        return totals.stacks.entrySet().stream()
                .filter(stack ->
                        isCpu(stack.getKey()) && JvmThread.GC.ran(stack.getKey().stack()))
                .map(stack -> stack.getValue());
    }

    private static boolean isCpu(RunTotals.Key key) {
        return key.event().equals(Event.CPU) || key.event().equals(Event.SAMPLES);
    }
}
