package dev.sonde.diff;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Stack;
import java.util.BitSet;
import java.util.Set;

/**
 * The work that a JVM does once: loading, initialising and linking. It is the same in a run of many operations and in
 * one of few, so for each operation it seems to grow whenever anything else slows the program down.
 */
final class StartUp {
    private static final Set<String> METHODS = Set.of(
            "java.lang.ClassLoader.loadClass",
            "java.lang.invoke.MethodHandleNatives.linkCallSite",
            "java.lang.invoke.MethodHandleNatives.linkMethod");

    /** A run's start-up varies with the machine's speed, but seldom by this factor. */
    private static final double LEAST_RATIO = 2;

    private StartUp() {}

    static boolean isIn(Stack stack) {
        return stack.frames().stream()
                .map(Frame::method)
                .anyMatch(method -> method.name().equals("<clinit>")
                        || (method.owner().startsWith("java.lang.") && METHODS.contains(method.qualifiedName())));
    }

    /** Whether these paths are mostly start-up, and cost a run about as much as before. */
    static boolean explains(UseCaseRuns runs, BitSet set) {
        ReplicateCounts all = runs.paths.samples(set);
        double before = inOneRun(runs, all, 0, runs.split);
        double after = inOneRun(runs, all, runs.split, runs.units.size());
        return runs.paths.startUpSamples(set) > all.total() / 2
                && Math.max(before, after) < LEAST_RATIO * Math.min(before, after);
    }

    private static double inOneRun(UseCaseRuns runs, ReplicateCounts samples, int from, int to) {
        double cost = 0;
        for (int i = from; i < to; i++) {
            cost += samples.each[i] * runs.units.get(i).sampleValue();
        }
        return runs.replicatesAreRuns ? cost / (to - from) : cost;
    }
}
