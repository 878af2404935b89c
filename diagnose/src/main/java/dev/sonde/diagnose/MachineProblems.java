package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds what slows all of a use case's code alike: a lack of processors, and code that is not compiled yet. */
final class MachineProblems {
    /** Code is warming up while the compilers take this much of a processor. Without them it would stay as it is. */
    private static final double COMPILING = 0.1;

    private final Period period;
    private final UseCaseTime time;
    private final ColdCode cold = new ColdCode();

    MachineProblems(Period period, UseCaseTime time) {
        this.period = period;
        this.time = time;
    }

    Optional<Suspect> starvedByOthers() {
        if (!time.reaches(ProblemKind.CPU_STARVED, time.starvedNanos)) {
            return Optional.empty();
        }
        Suspect suspect = starved(time.starvedNanos);
        suspect.tags.add(period.load.isThrottled() ? "cause:quota" : "cause:others");
        if (period.load.isThrottled()) {
            suspect.evidence.add("The CPU quota held the process back for "
                    + Amounts.percent(Math.min(1, period.load.busy("os.cgroup.throttled"))) + " of the time.");
        }
        return Optional.of(suspect);
    }

    /** Call it last: it takes the waits for a processor that are left with code in which nothing stood out. */
    Optional<Suspect> starvedByItself() {
        double waited = time.part(Activity.RUNQUEUE) - time.starvedNanos;
        double left = StackTime.nanosOf(time.peek(StackTime::running))
                * waited
                / Math.max(1, waited + time.part(Activity.CPU) + time.part(Activity.DATABASE));
        return time.starvedNanos == 0 && period.load.isFull() && time.reaches(ProblemKind.CPU_STARVED, left)
                ? Optional.of(starved(left))
                : Optional.empty();
    }

    private Suspect starved(double nanos) {
        Suspect suspect = new Suspect(ProblemKind.CPU_STARVED, time, "Waiting for a processor");
        suspect.nanos = nanos;
        suspect.evidence.add(String.format(
                Locale.ROOT,
                "The JVM kept %.1f processors busy, and other processes %.1f. The JVM may use %.0f.",
                period.load.own(),
                period.load.others(),
                period.load.processors));
        return suspect;
    }

    /** The share of the running that is not taken yet, and that compiled code would save. */
    double coldShare() {
        return cold.saving(time.peek(StackTime::running));
    }

    /** Only where most of the running is cold. A little of it is cold in any young JVM, and its cost is mostly its own. */
    Optional<Suspect> warmUp() {
        List<StackTime> running = time.peek(StackTime::running);
        double share = coldShare();
        double nanos = share * StackTime.nanosOf(running);
        if (period.load.busy("vm.compile.time") < COMPILING
                || share < 0.5
                || !time.reaches(ProblemKind.WARM_UP, nanos, StackTime.samplesOf(running))
                || !period.warmth.wasColdByItself()) {
            return Optional.empty();
        }
        Suspect suspect = new Suspect(ProblemKind.WARM_UP, time, "Warm-up");
        suspect.add(running).nanos = nanos;
        time.takeShares(one -> one.running() ? cold.saving(one.stack()) : 0);
        suspect.event = Event.CPU;
        suspect.evidence.add(compiling(share));
        return Optional.of(suspect);
    }

    /** Whether the compilers were at work in one period, and at most half as busy in the other. */
    static boolean compilesMore(Period period, Period other) {
        return period.load.busy("vm.compile.time") >= Math.max(COMPILING, 2 * other.load.busy("vm.compile.time"));
    }

    String compiling(double coldShare) {
        return String.format(
                Locale.ROOT,
                "About %s of the CPU time went to loading classes and to code that is not optimised yet. The compilers kept %.1f processors busy.",
                Amounts.percent(coldShare),
                period.load.busy("vm.compile.time"));
    }
}
