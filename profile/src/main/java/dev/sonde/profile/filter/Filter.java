package dev.sonde.profile.filter;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Unowned;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Passes on what a {@link Selection} wants. After reading, {@link #finish} says whether that made sense. */
public final class Filter implements ProfileSink {
    private final Selection selection;
    private final ProfileSink next;
    private final boolean narrows;
    private final NameMatcher useCases;
    private final NameMatcher threads;
    private final CodeScope packages;
    private final Map<Method, Boolean> included = new HashMap<>();
    private final Set<Event> passed = new HashSet<>();
    private boolean passedCounts;
    private boolean untimed;
    private long lastNanos;

    public Filter(Selection selection, ProfileSink next) {
        this.selection = selection;
        this.next = next;
        narrows = selection.narrows();
        packages = CodeScope.everything().including(selection.packages());
        useCases = new NameMatcher(selection.useCases());
        threads = new NameMatcher(selection.threads());
    }

    @Override
    public void sample(Sample sample) {
        if (!isWanted(sample.event())) {
            return;
        }
        if (!narrows) {
            next.sample(sample);
            return;
        }
        // Every test is run on every sample, so that a filter that matches nothing can list the names that do exist.
        boolean inUseCase = useCases.accepts(sample.useCase());
        boolean inThread = threads.accepts(sample.thread());
        boolean inPackage = passesThroughPackage(sample);
        boolean inTime = overlapsTime(sample);
        if (inUseCase && inThread && inPackage && inTime) {
            passed.add(sample.event());
            next.sample(cut(sample));
        }
    }

    @Override
    public boolean wants(Event event) {
        return isWanted(event) && next.wants(event);
    }

    @Override
    public boolean wantsEarly() {
        return selection.early();
    }

    private boolean isWanted(Event event) {
        return selection.event() == null || event.name().equalsIgnoreCase(selection.event());
    }

    private boolean passesThroughPackage(Sample sample) {
        if (selection.packages().isEmpty()) {
            return true;
        }
        for (Frame frame : sample.stack().frames()) {
            if (included.computeIfAbsent(frame.method(), packages::includes)) {
                return true;
            }
        }
        return false;
    }

    private boolean overlapsTime(Sample sample) {
        if (sample.timeNanos() == Sample.NO_TIME) {
            untimed = true;
            return !selection.limitsTime();
        }
        long end = sample.timeNanos() + Math.max(1, sample.spanNanos());
        lastNanos = Math.max(lastNanos, end);
        if (sample.event().isOutcall()) {
            return isInTime(sample.timeNanos(), end);
        }
        return !selection.limitsTime() || (sample.timeNanos() < selection.untilNanos() && end > selection.fromNanos());
    }

    private Sample cut(Sample sample) {
        long start = Math.max(sample.timeNanos(), selection.fromNanos());
        long span = Math.min(sample.timeNanos() + sample.spanNanos(), selection.untilNanos()) - start;
        if (!selection.limitsTime()
                || span >= sample.spanNanos()
                || sample.event().isOutcall()) {
            return sample;
        }
        double share = (double) span / sample.spanNanos();
        long count = Math.max(1, Math.round(sample.count() * share));
        double value = sample.value() * share;
        return new Sample(sample.event(), sample.stack(), sample.thread(), sample.useCase(), start, span, count, value);
    }

    @Override
    public void scope(CodeScope scope) {
        next.scope(scope);
    }

    @Override
    public void operations(Operations operations) {
        if (useCases.accepts(operations.useCase()) && isInTime(operations.startNanos(), operations.endNanos())) {
            passedCounts |=
                    selection.threads().isEmpty() && selection.packages().isEmpty();
            next.operations(operations);
        }
    }

    @Override
    public void spending(Spending spending) {
        if (useCases.accepts(spending.useCase()) && isInTime(spending.startNanos(), spending.endNanos())) {
            next.spending(spending);
        }
    }

    @Override
    public void repeats(Repeats repeats) {
        if (useCases.accepts(repeats.useCase()) && isInTime(repeats.startNanos(), repeats.endNanos())) {
            next.repeats(repeats);
        }
    }

    @Override
    public void outcomes(Outcomes outcomes) {
        if (useCases.accepts(outcomes.useCase()) && isInTime(outcomes.startNanos(), outcomes.endNanos())) {
            next.outcomes(outcomes);
        }
    }

    @Override
    public void unowned(Unowned unowned) {
        if (isInTime(unowned.startNanos(), unowned.endNanos())) {
            next.unowned(unowned);
        }
    }

    @Override
    public void execution(Execution one) {
        if (useCases.accepts(one.useCase()) && isInTime(one.startNanos(), one.startNanos() + one.latencyNanos())) {
            next.execution(one);
        }
    }

    /** Calls are not kept by thread, so a choice of threads has none. */
    @Override
    public void calls(Calls calls) {
        boolean inUseCase = useCases.accepts(calls.useCase());
        boolean inPackage = included.computeIfAbsent(calls.method(), packages::includes);
        if (inUseCase && inPackage && selection.threads().isEmpty() && isInTime(calls.startNanos(), calls.endNanos())) {
            passedCounts = true;
            next.calls(calls);
        }
    }

    @Override
    public void mark(Mark mark) {
        boolean inThread = !(mark instanceof Mark.Happening happening) || threads.accepts(happening.thread());
        if (inThread && isInTime(mark.timeNanos(), mark.timeNanos())) {
            next.mark(mark);
        }
    }

    @Override
    public void setup(Setup setup) {
        next.setup(setup);
    }

    /** Only the choice of time applies to metrics. */
    @Override
    public void readings(Readings readings) {
        if (!selection.limitsTime()) {
            next.readings(readings);
            return;
        }
        long start = readings.startNanos();
        for (int i = 0; i < readings.values().size(); i++) {
            long length = readings.lengthsNanos().get(i);
            if (isInTime(start, start + length)) {
                List<Double> value = readings.values().subList(i, i + 1);
                next.readings(new Readings(
                        readings.jvm(),
                        readings.metric(),
                        readings.thread(),
                        readings.part(),
                        start,
                        List.of(length),
                        value));
            }
            start += length;
        }
    }

    /** An exact count is not split: it is kept if the middle of its stretch is in the chosen time. */
    private boolean isInTime(long startNanos, long endNanos) {
        long middle = startNanos + (endNanos - startNanos) / 2;
        return !selection.limitsTime() || (middle >= selection.fromNanos() && middle < selection.untilNanos());
    }

    /**
     * The event that was asked for, or else the profile's default.
     *
     * @throws InputException if the selection matched nothing, with what the file does have
     */
    public Event finish(ProfileInfo info, String file) {
        if (selection.early() && !info.environment().containsKey(ProfileInfo.EARLY_MILLIS)) {
            throw new InputException(
                    file + " has no early samples, which only an attach takes. Leave out " + Setting.EARLY + ".");
        }
        Event event = choose(info, file);
        if (!narrows || passed.contains(event) || passedCounts) {
            return event;
        }
        if (useCases.missed()) {
            throw new InputException(file + useCases.explainMiss("use case"));
        }
        if (threads.missed()) {
            throw new InputException(file + threads.explainMiss("thread"));
        }
        if (!selection.packages().isEmpty() && !included.isEmpty() && !included.containsValue(true)) {
            throw new InputException(
                    file + " has no code in " + NameMatcher.list(selection.packages()) + ". It has code in "
                            + NameMatcher.list(
                                    included.keySet().stream().map(Filter::root).collect(Collectors.toSet())) + ".");
        }
        if (selection.limitsTime() && untimed) {
            throw new InputException(file + " does not say when its samples were taken. Leave out " + Setting.FROM
                    + " and " + Setting.UNTIL + ".");
        }
        throw new InputException(file + " has no " + event.name() + " samples that pass the filters."
                + (selection.limitsTime() ? " Its samples end at " + Durations.format(lastNanos / 1e6) + "." : "")
                + (passed.isEmpty()
                        ? " Widen them."
                        : " Try " + Setting.EVENT + " with "
                                + NameMatcher.list(
                                        passed.stream().map(Event::name).toList()) + "."));
    }

    private Event choose(ProfileInfo info, String file) {
        List<Event> events = info.events().isEmpty() ? List.of(Event.CPU) : info.events();
        return events.stream()
                .filter(this::isWanted)
                .findFirst()
                .orElseThrow(() -> new InputException(file + " has no event '" + selection.event() + "'. It has "
                        + NameMatcher.list(events.stream().map(Event::name).toList()) + "."));
    }

    /** The first two parts of the package, which usually name the project. */
    private static String root(Method method) {
        return method.owner().isEmpty()
                ? "native functions"
                : Arrays.stream(method.owner().split("\\.", -1)).limit(2).collect(Collectors.joining("."));
    }
}
