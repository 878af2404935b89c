package dev.sonde.diagnose;

import dev.sonde.profile.Activity;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.scope.CpuSpread;
import dev.sonde.profile.scope.StackActivities;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.profile.summary.Weight;
import dev.sonde.search.contrast.Tail;
import dev.sonde.vertical.explain.Explanation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some of one profile's time, which is judged as if it were steady. */
final class Period {
    /** Work outside executions counts from this share of one processor on. Below it, the program is idle. */
    private static final double BUSY = 0.05;

    final ProfileInfo info;
    final Places places;
    final MachineLoad load;
    final JvmWarmth warmth;
    final List<UseCaseTime> useCases = new ArrayList<>();
    final CpuSpread spread = new CpuSpread();

    /** The event that stands for running; null if the profile has none. */
    final @Nullable Event running;

    private final TimeReader read;
    private final @Nullable Timeline timeline;
    private final Map<String, List<OutcallCost>> callees;

    Period(TimeReader read, ProfileInfo info, @Nullable Timeline timeline, CodeScope scope, JvmWarmth warmth) {
        this.warmth = warmth;
        this.read = read;
        this.timeline = timeline;
        this.info = info;
        places = new Places(info, scope);
        LongPredicate busy = nanos -> read.batches.isEmpty()
                || (nanos >= read.batches.firstKey()
                        && nanos <= read.batches.lastEntry().getValue().endNanos());
        load = new MachineLoad(timeline, read.times.and(busy), info);
        running = Stream.of(Event.CPU, Event.SAMPLES, Event.WALL)
                .filter(info.events()::contains)
                .findFirst()
                .orElse(null);
        read.breakdown.finish(info);
        read.tails.finish(info);
        callees = read.breakdown.outcalls(info.sourceFiles()).stream()
                .collect(Collectors.groupingBy(OutcallCost::useCase));
        Map<String, TimeSplit> splits =
                read.breakdown.time().stream().collect(Collectors.toMap(TimeSplit::useCase, Function.identity()));
        StackActivities activities = new StackActivities();
        TreeSet<String> names = new TreeSet<>(read.stacks.keySet());
        names.addAll(splits.keySet());
        for (String name : names) {
            useCases.add(new UseCaseTime(
                    name, splits.get(name), read.stacks.getOrDefault(name, Map.of()), running, activities, load));
        }
        double owned = useCases.stream()
                .filter(time -> !time.name.isEmpty())
                .mapToDouble(time -> time.nanos)
                .sum();
        useCases.removeIf(time -> time.name.isEmpty() && !isWorthJudging(time, owned));
        for (UseCaseTime time : useCases) {
            time.peek(CpuProblems::isCpu)
                    .forEach(one -> spread.running(one.stack(), one.samples(), one.nanos(), scope));
            spread.waiting(
                    time.nanos - StackTime.nanosOf(time.peek(CpuProblems::isCpu)) - time.part(Activity.RUNQUEUE));
        }
    }

    /** Beside use cases, the work outside them counts only if the application does more there. */
    private boolean isWorthJudging(UseCaseTime outside, double ownedNanos) {
        double own = StackTime.nanosOf(outside.peek(one -> places.answering(one.stack())
                .filter(frame -> places.scope.claim(frame.method()) == CodeScope.Claim.STRONG)
                .isPresent()));
        boolean inNanos = running == null || running.unit().equals(Event.NANOSECONDS);
        return own >= ownedNanos && (!inNanos || outside.nanos >= BUSY * (double) info.durationNanos());
    }

    /** Each detector takes its time out of the use cases, so this can be called once. */
    List<Suspect> suspects() {
        List<Suspect> found = new ArrayList<>();
        for (UseCaseTime time : useCases) {
            CallProblems calls = new CallProblems(this, time);
            List<Suspect> ofCalls = new ArrayList<>(calls.loops());
            ofCalls.addAll(calls.slowOnes());
            WaitProblems waits = new WaitProblems(this, time);
            found.addAll(waits.blockedLoop(ofCalls));
            found.addAll(ofCalls);
            found.addAll(waits.locks());
            new CpuProblems(this, time).exceptions().ifPresent(found::add);
        }
        found.addAll(new GarbageProblems(this).find(found));
        for (Tail tail : read.tails.contrast(places.scope, info.sourceFiles())) {
            useCase(tail.useCase()).ifPresent(time -> found.addAll(TailProblems.find(this, time, tail)));
        }
        for (UseCaseTime time : useCases) {
            MachineProblems machine = new MachineProblems(this, time);
            machine.starvedByOthers().ifPresent(found::add);
            machine.warmUp().ifPresent(found::add);
            found.addAll(new CpuProblems(this, time).hotMethods());
            found.addAll(new WaitProblems(this, time).others());
        }
        for (UseCaseTime time : useCases) {
            new WaitProblems(this, time).pool(found).ifPresent(found::add);
        }
        return found;
    }

    Optional<UseCaseTime> useCase(String name) {
        return useCases.stream().filter(time -> time.name.equals(name)).findFirst();
    }

    List<OutcallCost> callees(String useCase) {
        return callees.getOrDefault(useCase, List.of());
    }

    /** Empty if no execution that made the call was examined. */
    Optional<Repeats.Counts> repeats(OutcallCost callee) {
        return Optional.ofNullable(
                read.repeats.get(new TimeReader.Callee(callee.useCase(), callee.kind(), callee.text())));
    }

    boolean examinesRepeats() {
        return info.environment().containsKey(ProfileInfo.REPEATS);
    }

    /** Of all threads. */
    Map<Stack, Weight> allocations() {
        Map<Stack, Weight> all = new LinkedHashMap<>();
        read.stacks
                .values()
                .forEach(events -> events.getOrDefault(Event.ALLOC, Map.of())
                        .forEach((stack, weight) -> all.computeIfAbsent(stack, absent -> new Weight())
                                .add(weight)));
        return all;
    }

    /** Of the stacks that have included code, on all threads. */
    double cpuNanos() {
        return read.stacks.values().stream()
                .flatMap(events -> events.getOrDefault(Event.CPU, Map.of()).entrySet().stream())
                .filter(stack -> places.scope.blamedIndex(stack.getKey()) >= 0)
                .mapToDouble(stack -> stack.getValue().value())
                .sum();
    }

    /** What executions took beyond the normal latency during a phenomenon. */
    double lostIn(Explanation.Phenomenon phenomenon) {
        double lost = 0;
        for (List<Double> stretch : phenomenon.times().stretches()) {
            MachineLoad during = new MachineLoad(
                    timeline, nanos -> nanos >= 1e9 * stretch.get(0) && nanos < 1e9 * stretch.get(1), info);
            double perSecond =
                    during.mean(Metric.TIME) - phenomenon.symptom().normal() * during.mean(Metric.THROUGHPUT);
            lost += perSecond > 0 ? perSecond * (stretch.get(1) - stretch.get(0)) : 0;
        }
        return lost;
    }

    double nanos() {
        return useCases.stream().mapToDouble(time -> time.nanos).sum();
    }
}
