package dev.sonde.benchmarks.cost;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What one JVM cost. A figure that was not read is NaN.
 *
 * @param build a checksum of the agent's jar
 * @param startMillis from the launch to the first answer, known only where the JVM started alone
 * @param windows the first is from the launch to the end of the warm-up
 * @param idleNanosASecond what each thread uses while no request comes
 * @param megabytes the resident set, in which the whole heap is touched, plus what is alive in that heap
 * @param figures what only one part measures
 */
record Cost(
        Mode mode,
        String build,
        double startMillis,
        List<Window> windows,
        Map<String, Double> idleNanosASecond,
        double megabytes,
        double toolMegabytes,
        Evidence evidence,
        Map<String, Double> figures) {

    /**
     * A stretch in which the JVMs took turns.
     *
     * @param ownSeconds the part of {@code seconds} that was this JVM's turns
     * @param threadNanos all that its threads used, in its turns and between them
     */
    record Window(
            long requests, double seconds, double ownSeconds, Map<String, Double> threadNanos, double p99Millis) {}

    /**
     * CPU time for each request, as if this JVM had been sent its turns back to back. Work that an agent puts off until
     * after a turn stays in. Only what the JVM would have used anyway while it waited for the others is taken off, and
     * never from the compilers, whose work does not go by the clock.
     */
    double microsARequest(int window, Predicate<ThreadKind> kinds) {
        Window one = windows.get(window);
        double waited = one.seconds - one.ownSeconds;
        double nanos = 0;
        for (Map.Entry<String, Double> thread : one.threadNanos.entrySet()) {
            ThreadKind kind = ThreadKind.of(thread.getKey());
            if (kinds.test(kind)) {
                double idle = kind == ThreadKind.COMPILERS ? 0 : idleNanosASecond.getOrDefault(thread.getKey(), 0.0);
                nanos += thread.getValue() - Math.max(0, Math.min(thread.getValue(), idle * waited));
            }
        }
        return nanos / 1e3 / (double) one.requests;
    }

    /** The host's CPU time for each request with nothing taken off, as in a JVM that is mostly idle. */
    double grossMicrosARequest(int window) {
        Window one = windows.get(window);
        return one.threadNanos.entrySet().stream()
                        .filter(thread -> ThreadKind.of(thread.getKey()).isHost())
                        .mapToDouble(Map.Entry::getValue)
                        .sum()
                / 1e3
                / (double) one.requests;
    }
}
