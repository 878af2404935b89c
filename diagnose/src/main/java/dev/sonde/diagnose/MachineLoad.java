package dev.sonde.diagnose;

import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.metric.Timeline;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The means of the process's metrics over some of a recording's time. A mean is NaN if it was not measured. */
final class MachineLoad {
    /** From this share of their time on, the JVM's processors are full. */
    private static final double FULL = 0.85;

    /** Other processes matter from this share of the processors on. A local load generator often takes less. */
    private static final double RIVALLING = 0.4;

    /** A quota that holds the process back for this share of the time is the cause of its waits. */
    private static final double THROTTLED = 0.05;

    private final @Nullable Timeline timeline;
    private final int[] steps;
    final double processors;

    MachineLoad(@Nullable Timeline timeline, LongPredicate times, ProfileInfo info) {
        this.timeline = timeline;
        this.steps = timeline == null
                ? new int[0]
                : IntStream.range(0, timeline.size())
                        .filter(step -> times.test(step * timeline.stepNanos() + timeline.stepNanos() / 2))
                        .toArray();
        String count = info.environment().getOrDefault(ProfileInfo.PROCESSORS, "");
        this.processors = count.matches("\\d{1,6}") ? Integer.parseInt(count) : Double.NaN;
    }

    /** In the metric's unit for each second. */
    double mean(String metric) {
        return timeline == null
                ? Double.NaN
                : timeline.find(metric).stream()
                        .flatMapToDouble(series -> IntStream.of(steps).mapToDouble(series::at))
                        .filter(Double::isFinite)
                        .average()
                        .orElse(Double.NaN);
    }

    /** For a metric of time: its seconds in each second, or 0 if it was not measured. */
    double busy(String metric) {
        double mean = mean(metric);
        return Double.isNaN(mean) ? 0 : mean / 1e9;
    }

    double own() {
        return busy("os.cpu.time");
    }

    /** Other processes, and other guests of the hypervisor. */
    double others() {
        return busy("os.cpu.others") + busy("os.cpu.steal");
    }

    /** How long the JVM's threads waited for a processor, as a multiple of the time that they had one. */
    double waitingForEachRunning() {
        return own() > 0 ? busy("os.runqueue.wait") / own() : 0;
    }

    boolean isThrottled() {
        return busy("os.cgroup.throttled") >= THROTTLED;
    }

    boolean isFull() {
        return own() + others() >= FULL * processors;
    }

    /**
     * The share of the JVM's waits for a processor that come from outside it; 0 unless that is most of them. Left alone, its
     * threads would wait only as far as more of them are ready than it has processors.
     */
    double outsideShare() {
        if (isThrottled()) {
            return 1;
        }
        double waiting = busy("os.runqueue.wait");
        double amongItself = own() * Math.max(0, (own() + waiting) / processors - 1);
        double share = amongItself > 0 ? 1 - amongItself / waiting : 1;
        return others() >= RIVALLING * processors && own() < FULL * processors && share >= 0.5 ? share : 0;
    }
}
