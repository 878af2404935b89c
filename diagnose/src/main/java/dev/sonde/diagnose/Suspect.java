package dev.sonde.diagnose;

import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A problem of one use case while the detectors are at work. Later ones may add what follows from it. */
final class Suspect {
    /** With fewer, the 95% interval of a time is wider than ±60%. */
    static final int LEAST_SAMPLES = 10;

    final ProblemKind kind;
    UseCaseTime of;
    final String title;
    final List<String> evidence = new ArrayList<>();

    /** The kinds that would be problems of their own if they did not follow from it. */
    final Set<ProblemKind> brings = EnumSet.noneOf(ProblemKind.class);

    /** What chooses the remedy. */
    final List<String> tags = new ArrayList<>();

    final Map<Stack, Double> stacks = new HashMap<>();

    /** At stake, over all executions. */
    double nanos;

    /** What other use cases lose by it. */
    double elsewhereNanos;

    /** What it cost in slow stretches beyond its steady cost. */
    double inStretchesNanos;

    /** Those behind the time; 0 if that was measured exactly. */
    long samples;

    @Nullable
    Location at;

    @Nullable
    String statement;

    /** For one execution. */
    @Nullable
    Double calls;

    /** Null to choose from the table. */
    @Nullable
    String remedy;

    /** The samples that show it best. */
    Event event = Event.WALL;

    /** When it happened; null if it is steady. */
    @Nullable
    Span span;

    /** Whether a stack is a part of its cause. */
    Predicate<Stack> covers = stack -> false;

    record Span(double startSeconds, double endSeconds) {}

    Suspect(ProblemKind kind, UseCaseTime of, String title) {
        this.kind = kind;
        this.of = of;
        this.title = title;
    }

    /** Puts sampled time at stake. */
    Suspect add(List<StackTime> times) {
        nanos += StackTime.nanosOf(times);
        samples += StackTime.samplesOf(times);
        return showing(times);
    }

    /** Puts at stake what a use case, its own or another, loses as a consequence. */
    void addLoss(UseCaseTime loser, double lostNanos) {
        nanos += loser.equals(of) ? lostNanos : 0;
        elsewhereNanos += loser.equals(of) ? 0 : lostNanos;
    }

    /** Notes stacks whose time is counted otherwise. */
    Suspect showing(List<StackTime> times) {
        times.forEach(time -> stacks.merge(time.stack(), time.nanos(), Double::sum));
        return this;
    }

    /** Makes it a problem of the same use case over a longer time, in which so many times as much is at stake. */
    Suspect within(UseCaseTime longer, double factor) {
        of = longer;
        nanos = factor * nanos + inStretchesNanos;
        elsewhereNanos *= factor;
        if (inStretchesNanos > 0 && kind != ProblemKind.WARM_UP) {
            evidence.add(
                    "Those are the times after the warm-up. What it cost beyond them before that is at stake too.");
        }
        return this;
    }

    /** What stays the same where one cause costs several use cases. */
    String identity() {
        return kind + " " + (at == null || kind == ProblemKind.GC_PRESSURE ? "" : at) + " " + span + " "
                + (kind.isLoop() && at != null ? "" : statement);
    }

    String remedy() {
        return remedy == null ? Remedies.of(kind, tags, stacks) : remedy;
    }
}
