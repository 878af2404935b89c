package dev.sonde.vertical.trace;

import dev.sonde.profile.Occurrences;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.vertical.spec.Expr;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specification.Attribute;
import dev.sonde.vertical.spec.Specification.EventType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;

/** The instances of one kind of event in one JVM, in order of time. */
final class EventRows {
    private static final Double NONE = Double.NaN;

    private final JvmTrace trace;
    private final EventType type;
    private final List<InstanceRow> rows = new ArrayList<>();

    /** By thread, the time that it has spent on a processor, which is when its counters rise. */
    private final Map<Long, CounterCurve> running = new HashMap<>();

    private EventRows(JvmTrace trace, EventType type) {
        this.trace = trace;
        this.type = type;
    }

    static List<InstanceRow> of(JvmTrace trace, EventType type) {
        EventRows events = new EventRows(trace, type);
        switch (type.origin()) {
            case SWITCH -> events.switches();
            case TIMER -> events.timer();
            case ENTRY, EXIT, FLIGHT, API -> events.traced();
        }
        events.rows.sort(Comparator.comparingLong(row -> row.timeNanos));
        return events.rows;
    }

    static String kindOf(EventType type) {
        return switch (type.origin()) {
            case FLIGHT -> Occurrences.FLIGHT + type.subject();
            case API -> Occurrences.API + type.subject();
            case SWITCH -> Occurrences.SWITCH;
            case ENTRY, EXIT, TIMER -> Occurrences.PROBE + type.name();
        };
    }

    private void traced() {
        for (Occurrences events : trace.events(kindOf(type))) {
            for (int i = 0; i < events.timesNanos().size(); i++) {
                int index = i;
                Function<String, Object> given = name -> {
                    List<?> column = events.numbers().containsKey(name)
                            ? events.numbers().get(name)
                            : events.texts().get(name);
                    return column == null ? NONE : column.get(index);
                };
                // Another event of the specification may have asked for shorter ones.
                if (!(given.apply("duration") instanceof Double nanos && nanos < (double) type.nanos())) {
                    add(events.timesNanos().get(i), events.threads().get(i), given);
                }
            }
        }
    }

    /** A timer fires at the reading nearest to each of its moments, so that its counters are measured ones. */
    private void timer() {
        CounterCurve ticks = trace.curve(Metric.TIME, 0);
        long due = ticks.size() == 0 ? 0 : ticks.time(0);
        for (int i = 0; i < ticks.size(); i++) {
            if (ticks.time(i) + trace.setup.tickNanos() / 2 > due) {
                add(ticks.time(i), 0, name -> NONE);
                due = Math.max(due + type.nanos(), ticks.time(i) + type.nanos() / 2);
            }
        }
    }

    private void switches() {
        if (!trace.hasKernelSwitches()) {
            trace.threads().forEach(this::slices);
            return;
        }
        List<Occurrences> all = trace.events(Occurrences.SWITCH);
        forEachSwitch(all, (time, thread, leaves, processor) -> {
            CounterCurve onProcessor = running.computeIfAbsent(thread, absent -> new CounterCurve());
            int known = onProcessor.size();
            long ranNanos = leaves && known > 0 ? time - onProcessor.time(known - 1) : 0;
            onProcessor.add(time, onProcessor.last() + (double) ranNanos);
        });
        forEachSwitch(all, this::addSwitch);
    }

    private interface Switch {
        void at(long timeNanos, long thread, boolean leaves, double processor);
    }

    private static void forEachSwitch(List<Occurrences> all, Switch action) {
        for (Occurrences events : all) {
            List<Double> leaves = events.numbers().getOrDefault("leaves", List.of());
            List<Double> processors = events.numbers().getOrDefault("processor", List.of());
            for (int i = 0; i < Math.min(leaves.size(), processors.size()); i++) {
                action.at(events.timesNanos().get(i), events.threads().get(i), leaves.get(i) == 1, processors.get(i));
            }
        }
    }

    /** Without the kernel's switches, each tick in which the thread ran is a slice. */
    private void slices(long thread) {
        CounterCurve cpu = trace.curve(Plans.CPU_TIME, thread);
        for (int i = 1; i < cpu.size(); i++) {
            if (cpu.value(i) > cpu.value(i - 1)) {
                addSwitch(cpu.time(i - 1), thread, false, Double.NaN);
                addSwitch(cpu.time(i), thread, true, Double.NaN);
            }
        }
    }

    /** The kernel tells a process of its own side of a switch only, so the other thread has no value. */
    private void addSwitch(long timeNanos, long thread, boolean leaves, double processor) {
        Map<String, Object> given = Map.of("processor", processor, leaves ? "fromThread" : "toThread", (double) thread);
        add(timeNanos, thread, name -> given.getOrDefault(name, NONE));
    }

    private void add(long timeNanos, long thread, Function<String, Object> given) {
        InstanceRow row = new InstanceRow(timeNanos, thread, type.attributes().size());
        rows.add(row.fill(
                type.attributes(),
                attribute -> converted(given.apply(attribute.name()), attribute),
                leaf -> leaf instanceof Expr.Field field
                        ? row.read(row, field.index())
                        : counter(((Expr.Reading) leaf).metric(), row, given)));
    }

    private static Object converted(Object value, Attribute attribute) {
        if (attribute.type() == Expr.Type.TEXT) {
            return value instanceof Double number && Double.isFinite(number)
                    ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                    : value;
        }
        if (!(value instanceof String text)) {
            return value;
        }
        try {
            return text.equalsIgnoreCase("true") ? 1 : text.equalsIgnoreCase("false") ? 0 : Double.parseDouble(text);
        } catch (NumberFormatException noNumber) {
            return NONE;
        }
    }

    private Object counter(String metric, InstanceRow row, Function<String, Object> given) {
        if (trace.setup.unavailable().containsKey(metric)) {
            return NONE;
        }
        if (type.atMethod() && Plans.isExactAtMethod(metric)) {
            return given.apply(metric);
        }
        boolean ofThread = type.onThread() && MetricCatalogue.of(metric).byThread();
        CounterCurve whole = trace.curve(metric, 0);
        if (whole.size() == 0
                || (ofThread && trace.curve(Plans.CPU_TIME, row.thread).size() == 0)) {
            return NONE;
        }
        if (!whole.isKnownAt(row.timeNanos)) {
            row.interpolates();
        }
        CounterCurve onProcessor = ofThread ? running.get(row.thread) : null;
        CounterCurve curve = ofThread ? trace.curve(metric, row.thread) : whole;
        LongToDoubleFunction clock = onProcessor == null ? nanos -> (double) nanos : onProcessor::at;
        return curve.at(row.timeNanos, clock);
    }
}
