package dev.sonde.wire;

import java.util.HashMap;
import java.util.Map;

/**
 * Makes the samples of async-profiler's CPU timers add up to the CPU time of their threads. The kernel looks at a timer only
 * in the ticks that find its thread running, and a thread that works in short bursts may dodge most of them. The one signal
 * then counts the intervals that it stands for, but async-profiler leaves that count out of its JFR files.
 */
public final class TimerWeights {
    /** The kernel's clock of a running thread lags, so its samples may seem to stand for no time at all. */
    private static final double LEAST_FACTOR = 0.1;

    private static final class Account {
        /** The CPU time that no sample has stood for yet. */
        double owedNanos;

        double samples;
        double weightedSamples;
    }

    private final long sampleNanos;
    private final Map<Long, Account> byThread = new HashMap<>();

    /** Takes the time that a sample stands for if none is missed. */
    public TimerWeights(long sampleNanos) {
        this.sampleNanos = sampleNanos;
    }

    /**
     * Takes one batch after another, and gives for each sampled thread the factor of its samples' weight. A thread that has
     * ended keeps its mean factor so far. All keys are the kernel's ids of threads.
     *
     * @param samples the number of each thread's CPU samples
     * @param cpuNanos each thread's CPU time in the batch, where it is known
     */
    public Map<Long, Double> factors(Map<Long, Long> samples, Map<Long, Long> cpuNanos) {
        cpuNanos.forEach(
                (thread, nanos) -> byThread.computeIfAbsent(thread, id -> new Account()).owedNanos += (double) nanos);
        Map<Long, Double> factors = new HashMap<>();
        samples.forEach((thread, count) -> {
            Account account = byThread.getOrDefault(thread, new Account());
            double mean = account.samples == 0 ? 1 : account.weightedSamples / account.samples;
            factors.put(thread, cpuNanos.containsKey(thread) ? settle(account, count) : mean);
        });
        byThread.keySet().retainAll(cpuNanos.keySet());
        return factors;
    }

    private double settle(Account account, long samples) {
        double nanos = (double) (samples * sampleNanos);
        // Less than a sample's time is only the part of an interval that has passed since the last one.
        double factor = Math.abs(account.owedNanos - nanos) < (double) sampleNanos
                ? 1
                : Math.max(LEAST_FACTOR, account.owedNanos / nanos);
        account.owedNanos -= factor * nanos;
        account.samples += (double) samples;
        account.weightedSamples += factor * (double) samples;
        return factor;
    }
}
