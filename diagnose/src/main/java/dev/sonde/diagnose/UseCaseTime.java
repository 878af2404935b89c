package dev.sonde.diagnose;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;
import dev.sonde.profile.scope.JvmThread;
import dev.sonde.profile.scope.StackActivities;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.profile.summary.Weight;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where one use case's time went, stack by stack, as far as no problem has taken it yet. With a {@link TimeSplit} the time
 * is its executions' latency. Without one, as outside use cases, it is the time in which its threads ran or were held up.
 */
final class UseCaseTime {
    final String name;

    /** 0 if they were not timed. */
    final long executions;

    final double nanos;

    /** The wait for a processor that comes from outside the JVM. */
    final double starvedNanos;

    /** Waits for other threads, whose time the work of those threads stands in for. */
    final List<StackTime> awaiting = new ArrayList<>();

    private final Map<Activity, Double> parts = new EnumMap<>(Activity.class);
    private List<StackTime> open = new ArrayList<>();

    /** The samples are by event. {@code running} names those that are taken for CPU time. */
    UseCaseTime(
            String name,
            @Nullable TimeSplit split,
            Map<Event, Map<Stack, Weight>> samples,
            @Nullable Event running,
            StackActivities activities,
            MachineLoad load) {
        this.name = name;
        if (running != null) {
            samples.getOrDefault(running, Map.of()).forEach((stack, weight) -> {
                // A wall sample without Java code may be of an idle thread of the JVM's.
                boolean inJava = stack.frames().stream()
                        .anyMatch(frame -> !frame.method().owner().isEmpty());
                if (!running.equals(Event.WALL) || (inJava && !activities.isWait(stack))) {
                    addRunning(stack, weight, activities);
                }
            });
        }
        addWaits(samples, split != null, activities);
        if (split == null) {
            executions = 0;
            // Only the whole process's wait for a processor is known, so the running gets its part of that.
            starvedNanos =
                    load.outsideShare() * load.waitingForEachRunning() * StackTime.nanosOf(peek(StackTime::running));
            nanos = StackTime.nanosOf(open) + starvedNanos;
            open.forEach(time -> parts.merge(time.activity(), time.nanos(), Double::sum));
            return;
        }
        executions = split.count();
        nanos = 1e6 * split.meanMillis() * (double) executions;
        for (Activity activity : Activity.values()) {
            parts.put(activity, 1e6 * split.millis().getOrDefault(activity.word(), 0.0) * (double) executions);
        }
        starvedNanos = load.outsideShare() * part(Activity.RUNQUEUE);
        open.stream().filter(time -> time.activity() == Activity.WAITING).forEach(awaiting::add);
        fitToParts();
    }

    private void addRunning(Stack stack, Weight weight, StackActivities activities) {
        JvmThread jvm = JvmThread.of(stack).orElse(null);
        if (jvm != JvmThread.COMPILER) {
            Activity activity = jvm == null ? activities.ofRunning(stack) : Activity.GC;
            open.add(new StackTime(stack, activity, jvm == null, weight.value(), weight.count()));
        }
    }

    private void addWaits(Map<Event, Map<Stack, Weight>> samples, boolean inExecutions, StackActivities activities) {
        samples.getOrDefault(Event.WALL, Map.of()).forEach((stack, weight) -> {
            if (activities.isWait(stack)) {
                Activity wait = activities.ofWait(stack);
                Activity activity = activities.blocksEventLoop(stack, wait) ? Activity.BLOCKED_LOOP : wait;
                // Outside executions, a thread that sleeps or reads may merely be idle.
                if (inExecutions
                        || !List.of(Activity.WAITING, Activity.IO, Activity.GC).contains(activity)) {
                    open.add(new StackTime(stack, activity, false, weight.value(), weight.count()));
                }
            }
        });
        // No wall sample sees a virtual thread at a monitor, and some profiles have none.
        List<StackTime> timed = new ArrayList<>();
        samples.getOrDefault(Event.LOCK, Map.of()).forEach((stack, weight) -> {
            Activity wait = activities.ofWait(stack);
            if (wait != Activity.DATABASE && wait != Activity.QUEUEING && !activities.isOnEventLoop(stack)) {
                timed.add(new StackTime(stack, Activity.LOCKS, false, weight.value(), weight.count()));
            }
        });
        if (StackTime.nanosOf(timed) > 2 * StackTime.nanosOf(peek(Activity.LOCKS))) {
            open.removeIf(time -> time.activity() == Activity.LOCKS);
            open.addAll(timed);
        }
    }

    /**
     * Samples also cover threads that work side by side, so each activity is cut down to its part of the latency. Running
     * gets the waits for a processor that the JVM caused itself, since they go when the running does.
     */
    private void fitToParts() {
        Map<Activity, Double> sampled = new EnumMap<>(Activity.class);
        open.forEach(time -> sampled.merge(time.activity(), time.nanos(), Double::sum));
        open.replaceAll(time -> time.times(Math.min(
                1, part(time.activity()) / Math.max(1, sampled.getOrDefault(time.activity(), 0.0)))));
        double running = StackTime.nanosOf(peek(StackTime::running));
        double factor = 1 + (part(Activity.RUNQUEUE) - starvedNanos) / Math.max(1, running);
        open.replaceAll(time -> time.running() ? time.times(factor) : time);
    }

    /** All of the time in an activity, whether or not stacks show it and problems have taken it. */
    double part(Activity activity) {
        return parts.getOrDefault(activity, 0.0);
    }

    List<StackTime> peek(Predicate<StackTime> wanted) {
        return open.stream().filter(wanted).toList();
    }

    List<StackTime> peek(Activity activity) {
        return peek(time -> time.activity() == activity);
    }

    /** Takes time out, so that no other problem has it. */
    List<StackTime> take(Predicate<StackTime> wanted) {
        List<StackTime> taken = new ArrayList<>();
        List<StackTime> left = new ArrayList<>();
        open.forEach(time -> (wanted.test(time) ? taken : left).add(time));
        open = left;
        return taken;
    }

    /** Takes a share of each stack's time. */
    void takeShares(ToDoubleFunction<StackTime> share) {
        open.replaceAll(time -> time.times(1 - share.applyAsDouble(time)));
        open.removeIf(time -> time.nanos() == 0);
    }

    /** For one execution. */
    double millisEach(double someNanos) {
        return someNanos / 1e6 / (double) executions;
    }

    /** What a problem's share is judged against. Busy neighbours must not hide the JVM's own problems. */
    double ownNanos() {
        return nanos - starvedNanos;
    }

    /** Whether so much of its time is a problem of that kind. */
    boolean reaches(ProblemKind kind, double someNanos) {
        Threshold least = Threshold.of(kind);
        return someNanos > 0
                && someNanos >= least.share() * (kind == ProblemKind.CPU_STARVED ? nanos : ownNanos())
                && (executions == 0 || millisEach(someNanos) >= least.millis());
    }

    /** The same for time that is known only from so many samples. */
    boolean reaches(ProblemKind kind, double someNanos, long samples) {
        return samples >= Suspect.LEAST_SAMPLES && reaches(kind, someNanos);
    }
}
