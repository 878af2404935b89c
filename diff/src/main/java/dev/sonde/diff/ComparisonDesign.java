package dev.sonde.diff;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.diff.Comparison.Replication;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what can be compared in the given runs: the event, the replicates, the methods and the use cases. */
final class ComparisonDesign {
    private static final int LEAST_BLOCKS = 3;

    final List<ComparedRun> before;
    final List<ComparedRun> after;
    final DiffOptions options;
    final Event event;
    final Replication replication;
    final List<UseCaseRuns> useCases = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final List<String> uncompared = new ArrayList<>();

    /** The use cases that are not judged, since some run did not see them whole. */
    final Set<String> partial;
    /** All of the side before, with the samples that no method can be blamed for. */
    final double costBefore;

    final StackPaths paths;
    private final boolean byUseCase;
    final List<ComparedRun> runs;
    private final List<Event> events = new ArrayList<>();

    ComparisonDesign(List<ComparedRun> before, List<ComparedRun> after, Set<String> partial, DiffOptions options) {
        this.partial = partial;
        if (before.isEmpty() || after.isEmpty()) {
            throw new InputException("A comparison needs at least one run on each side.");
        }
        this.before = before;
        this.after = after;
        this.options = options;
        runs = Stream.concat(before.stream(), after.stream()).toList();
        event = event(runs.get(0), options.event());
        runs.forEach(run -> events.add(options.event() == null ? counterpart(run) : event(run, options.event())));
        replication = replication();
        costBefore = before.stream()
                .flatMap(run -> run.whole().stacks.entrySet().stream()
                        .filter(stack -> stack.getKey().event().equals(eventOf(run))))
                .mapToDouble(stack -> stack.getValue().value())
                .sum();
        paths = new StackPaths(scope(options.include()));
        byUseCase = byUseCase();
        List<Map<String, UseCaseReplicate>> replicates = new ArrayList<>();
        before.forEach(run -> replicates.addAll(replicates(run)));
        int split = replicates.size();
        after.forEach(run -> replicates.addAll(replicates(run)));
        Set<String> names = new TreeSet<>();
        replicates.forEach(units -> names.addAll(units.keySet()));
        names.removeAll(partial);
        uncompared.addAll(partial);
        partial.forEach(name -> warnings.add("The use case " + name + " is partial, and is not compared."));
        for (String name : names) {
            add(
                    name,
                    replicates.stream()
                            .map(units -> UseCaseReplicate.of(name, units))
                            .toList(),
                    split);
        }
        if (useCases.isEmpty() && !partial.isEmpty()) {
            throw new InputException(
                    "Nothing can be compared, since Sonde did not see whole executions of " + String.join(", ", partial)
                            + ". Record with " + Setting.USE_CASE + " and the method that does the work.");
        }
        if (useCases.isEmpty()) {
            throw new InputException("The two sides have no use case with samples in common. Record both with the"
                    + " same " + Setting.USE_CASE + " and the same traffic.");
        }
    }

    private static Event event(ComparedRun run, @Nullable String name) {
        List<Event> sampled = run.whole().stacks.keySet().stream()
                .map(RunTotals.Key::event)
                .distinct()
                .toList();
        if (sampled.isEmpty()) {
            throw new InputException(
                    run.name() + " has no samples to compare. Record for longer, or skip less warm-up.");
        }
        return Stream.concat(run.info().events().stream().filter(sampled::contains), sampled.stream())
                .filter(event -> name == null || event.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException(run.name() + " has no samples of the event '" + name
                        + "'. Choose with " + Setting.EVENT + " from: "
                        + String.join(", ", sampled.stream().map(Event::name).toList()) + "."));
    }

    /**
     * The run's event that is compared with the first run's. Formats that only count samples do not say what they
     * measure, so they are compared with any event.
     */
    private Event counterpart(ComparedRun run) {
        Event own = event(run, null);
        return own.equals(Event.SAMPLES) || event.equals(Event.SAMPLES) ? own : event(run, event.name());
    }

    Event eventOf(ComparedRun run) {
        return events.get(runs.indexOf(run));
    }

    private Stream<RunTotals.Key> keys(ComparedRun run) {
        Event own = eventOf(run);
        return run.whole().stacks.keySet().stream().filter(key -> key.event().equals(own));
    }

    boolean replicatesAreRuns() {
        return replication == Replication.RUNS;
    }

    private Replication replication() {
        if (runs.size() > 2) {
            if (before.size() == 1 || after.size() == 1) {
                warnings.add("One side has a single run, which is assumed to vary as the other side's runs do.");
            }
            return Replication.RUNS;
        }
        if (runs.stream().allMatch(run -> run.blocks().size() >= LEAST_BLOCKS)) {
            warnings.add("With one run a side, blocks of time stand in for runs: variation between runs is not"
                    + " covered, and may be reported as a change. Give three or more runs a side.");
            return Replication.BLOCKS;
        }
        warnings.add("With one run a side and no blocks of time, this rests on sample counts alone: variation between"
                + " runs is not covered, nor that within a run, so false alarms are likely. Give three or more runs a"
                + " side.");
        return Replication.SAMPLES;
    }

    private CodeScope scope(List<String> asked) {
        CodeScope scope =
                CodeScope.of(runs.stream().map(ComparedRun::info).toList()).including(asked);
        List<String> packages = scope.packages();
        for (ComparedRun run : runs) {
            if (keys(run).allMatch(key -> scope.blamed(key.stack()).isEmpty())) {
                if (packages.isEmpty()) {
                    return CodeScope.everything();
                }
                throw new InputException("No sample in " + run.name() + " has a frame in " + String.join(", ", packages)
                        + ". Name a package that ran with " + Setting.INCLUDE + ".");
            }
        }
        return scope;
    }

    private boolean byUseCase() {
        List<ComparedRun> without = runs.stream()
                .filter(run -> keys(run).allMatch(key -> key.useCase().isEmpty()))
                .toList();
        if (!without.isEmpty() && without.size() < runs.size()) {
            warnings.add(without.get(0).name() + " has no use cases, so those of the other runs are ignored.");
        }
        return without.isEmpty();
    }

    /** The replicates of some runs. */
    List<RunTotals> replicateTotals(List<ComparedRun> some) {
        return some.stream()
                .flatMap(run -> replication == Replication.BLOCKS ? run.blocks().stream() : Stream.of(run.whole()))
                .toList();
    }

    private List<Map<String, UseCaseReplicate>> replicates(ComparedRun run) {
        return replicateTotals(List.of(run)).stream()
                .map(totals -> split(totals, eventOf(run)))
                .toList();
    }

    /** One replicate's samples of an event, by use case. */
    Map<String, UseCaseReplicate> split(RunTotals totals, Event sampled) {
        return UseCaseReplicate.split(totals, sampled, paths, byUseCase);
    }

    /** The cost of each stack of a use case on one side: for one operation where they were counted, and else as a share. */
    Map<Stack, Double> stacks(List<ComparedRun> side, String useCase) {
        Map<Stack, Double> costs = new LinkedHashMap<>();
        for (ComparedRun run : side) {
            Event sampled = eventOf(run);
            run.whole().stacks.forEach((key, weight) -> {
                if (key.event().equals(sampled) && (!byUseCase || key.useCase().equals(useCase))) {
                    costs.merge(key.stack(), weight.value(), Double::sum);
                }
            });
        }
        double work = useCases.stream().anyMatch(one -> one.name.equals(useCase) && one.counted)
                ? side.stream()
                        .mapToDouble(run -> run.whole().operations.getOrDefault(useCase, 0.0))
                        .sum()
                : costs.values().stream().mapToDouble(Double::doubleValue).sum();
        costs.replaceAll((stack, cost) -> cost / work);
        return costs;
    }

    /** Whether CPU time is compared. Bare counts of samples are taken to be of it. */
    boolean isCpu() {
        return events.stream().allMatch(event::equals) && (event.equals(Event.CPU) || event.equals(Event.SAMPLES));
    }

    /** The use cases that have a name or, without any, the samples outside all. */
    List<UseCaseRuns> namedUseCases() {
        List<UseCaseRuns> named =
                useCases.stream().filter(one -> !one.name.isEmpty()).toList();
        return named.isEmpty() ? useCases : named;
    }

    private void add(String name, List<UseCaseReplicate> units, int split) {
        boolean ranBefore = units.subList(0, split).stream().anyMatch(unit -> !unit.values.isEmpty());
        boolean ranAfter = units.subList(split, units.size()).stream().anyMatch(unit -> !unit.values.isEmpty());
        if (ranBefore && ranAfter) {
            boolean counted = !name.isEmpty()
                    && events.stream().allMatch(event::equals)
                    && runs.stream()
                            .allMatch(run -> run.whole().operations.getOrDefault(name, 0.0) > 0
                                    || keys(run).noneMatch(key -> key.useCase().equals(name)));
            useCases.add(new UseCaseRuns(name, units, split, counted, this));
        } else if ((ranBefore || ranAfter) && !name.isEmpty()) {
            uncompared.add(name);
            warnings.add("The use case " + name + " has samples only " + (ranBefore ? "before" : "after")
                    + ", and is not compared.");
        }
    }
}
