package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Location;
import dev.sonde.search.contrast.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Takes from the contrast of slow and typical executions the methods that only a few executions spend time in. */
final class TailProblems {
    /** A method whose mean cost is more than this share of its cost in the slowest executions is no rarity. */
    private static final double RARE = 0.2;

    private TailProblems() {}

    static List<Suspect> find(Period period, UseCaseTime time, Tail tail) {
        List<Suspect> found = new ArrayList<>();
        Threshold least = Threshold.of(ProblemKind.TAIL);
        for (Tail.Culprit culprit : tail.methods()) {
            Location at = Objects.requireNonNullElse(
                    culprit.applicationLine(), new Location(culprit.method(), culprit.file(), culprit.line()));
            Predicate<StackTime> inMethod = one -> one.activity() != Activity.GC
                    && one.activity() != Activity.QUEUEING
                    && period.places
                            .line(one.stack())
                            .filter(line -> line.method().equals(at.method()))
                            .isPresent();
            List<StackTime> all = time.peek(inMethod);
            double lost = culprit.slowMillis() - culprit.typicalMillis();
            double beyondTypical = time.millisEach(StackTime.nanosOf(all)) - culprit.typicalMillis();
            double nanos = 1e6 * beyondTypical * (double) time.executions;
            if (lost >= least.millis()
                    && lost >= tail.typicalMillis()
                    && beyondTypical <= RARE * tail.slowMillis()
                    && beyondTypical >= culprit.typicalMillis()
                    && nanos >= least.share() * time.ownNanos()
                    && StackTime.samplesOf(all) >= Suspect.LEAST_SAMPLES) {
                Suspect suspect =
                        new Suspect(ProblemKind.TAIL, time, "A few very slow executions").add(time.take(inMethod));
                suspect.nanos = nanos;
                suspect.at = at;
                suspect.evidence.add(
                        "The " + Amounts.count(tail.slow()) + " slowest took " + Durations.format(tail.slowMillis())
                                + ", and typical ones " + Durations.format(tail.typicalMillis())
                                + ". In this method they spent "
                                + Durations.format(culprit.slowMillis()) + " against "
                                + Durations.format(culprit.typicalMillis()) + ".");
                period.places.within(all).ifPresent(suspect.evidence::add);
                found.add(suspect);
            }
        }
        return found;
    }
}
