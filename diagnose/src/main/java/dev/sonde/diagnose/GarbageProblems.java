package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the time that use cases lose to the garbage collector, and the line that gives it most of its work. */
final class GarbageProblems {
    /** A line with this share of all allocation is the cause, and its own running is at stake too. */
    private static final double LEADING = 0.4;

    private final Period period;

    /** Bytes stand in the place of time. */
    private final List<StackTime> allocations = new ArrayList<>();

    GarbageProblems(Period period) {
        this.period = period;
        period.allocations()
                .forEach((stack, weight) ->
                        allocations.add(new StackTime(stack, Activity.CPU, true, weight.value(), weight.count())));
    }

    /** Where one of the other problems makes most of the garbage, the collections become its evidence. */
    List<Suspect> find(List<Suspect> others) {
        List<Suspect> found = new ArrayList<>();
        double allocated = StackTime.nanosOf(allocations);
        Optional<Suspect> maker = others.stream()
                .filter(other -> 2
                                * StackTime.nanosOf(allocations.stream()
                                        .filter(one -> other.covers.test(one.stack()))
                                        .toList())
                        > allocated)
                .findFirst();
        if (maker.isPresent()) {
            period.useCases.forEach(time -> maker.get().addLoss(time, lostBy(time)));
            if (period.useCases.stream().anyMatch(time -> time.reaches(ProblemKind.GC_PRESSURE, lostBy(time)))) {
                maker.get().brings.add(ProblemKind.GC_PRESSURE);
                maker.get().evidence.add("It makes most of the garbage. " + collections());
            }
            return found;
        }
        List<Map.Entry<Location, List<StackTime>>> lines = Places.groups(allocations, period.places::line);
        for (UseCaseTime time : period.useCases) {
            if (!time.reaches(ProblemKind.GC_PRESSURE, lostBy(time))) {
                continue;
            }
            Suspect suspect = new Suspect(ProblemKind.GC_PRESSURE, time, "Garbage collection");
            suspect.nanos = lostBy(time);
            suspect.event = Event.ALLOC;
            suspect.evidence.add(collections());
            if (!lines.isEmpty()) {
                blame(lines.get(0), allocated, suspect);
            }
            found.add(suspect);
        }
        return found;
    }

    private void blame(Map.Entry<Location, List<StackTime>> line, double allocated, Suspect suspect) {
        double share = StackTime.nanosOf(line.getValue()) / allocated;
        suspect.at = line.getKey();
        suspect.showing(line.getValue());
        suspect.evidence.add("The line allocates " + Amounts.percent(share) + " of all bytes, by "
                + Amounts.plural(StackTime.samplesOf(allocations), "sample") + ".");
        if (share >= LEADING) {
            suspect.nanos += StackTime.nanosOf(suspect.of.take(one -> one.running()
                    && period.places
                            .line(one.stack())
                            .filter(at -> at.method().equals(line.getKey().method()))
                            .isPresent()));
        }
    }

    /** A pause stops every execution that is under way, also where no sample falls into it. */
    private double lostBy(UseCaseTime time) {
        boolean sampled = StackTime.samplesOf(time.peek(Activity.GC)) >= Suspect.LEAST_SAMPLES;
        return Math.max(
                sampled ? time.part(Activity.GC) : 0, Math.min(1, period.load.busy("vm.gc.pause")) * time.nanos);
    }

    private String collections() {
        double bytes = period.load.mean("vm.alloc.bytes");
        return Double.isNaN(period.load.mean("vm.gc.pause"))
                ? "The time is that of the collector's threads."
                : "Collections stopped the JVM for " + Amounts.percent(period.load.busy("vm.gc.pause")) + " of the time"
                        + (bytes > 0 ? ", at " + Amounts.of(bytes, Event.BYTES) + " of allocation a second." : ".");
    }
}
