package dev.sonde.vertical.trace;

import dev.sonde.vertical.spec.Expr;
import dev.sonde.vertical.spec.Expr.Side;
import dev.sonde.vertical.spec.Specification.IntervalType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pairs events into intervals. An end closes the latest open start that fits it. */
final class IntervalRows {
    /** Of the open starts that an end's equalities leave, this many of the latest are tried. */
    private static final int MAX_TRIED = 1000;

    final List<InstanceRow> rows = new ArrayList<>();

    private final IntervalType type;

    /** The two sides of each equality in the end's condition, by which open starts are looked up. */
    private final List<Expr> startKey = new ArrayList<>();

    private final List<Expr> endKey = new ArrayList<>();
    private final Map<List<Object>, Deque<InstanceRow>> open = new HashMap<>();

    IntervalRows(IntervalType type, List<InstanceRow> starts, List<InstanceRow> ends) {
        this.type = type;
        Expr endsIf = type.endsIf();
        if (endsIf != null) {
            findEqualities(endsIf);
        }
        if (startKey.isEmpty() && type.start().onThread() && type.end().onThread()) {
            startKey.add(new Expr.Field(Expr.Type.NUMBER, Side.START, "", 1));
            endKey.add(new Expr.Field(Expr.Type.NUMBER, Side.END, "", 1));
        }
        boolean same = type.start().equals(type.end());
        int next = 0;
        for (int i = 0; i < ends.size(); i++) {
            // An event that is both ends one interval before it starts the next.
            while (next < starts.size() && (same ? next < i : starts.get(next).timeNanos <= ends.get(i).timeNanos)) {
                start(starts.get(next++));
            }
            end(ends.get(i));
        }
        starts.subList(next, starts.size()).forEach(this::start);
    }

    /** The starts that found no end. */
    long unended() {
        return open.values().stream().mapToLong(Deque::size).sum();
    }

    private void findEqualities(Expr condition) {
        if (!(condition instanceof Expr.Operation operation)) {
            return;
        }
        if (operation.operator().equals("&&")) {
            operation.operands().forEach(this::findEqualities);
        }
        for (int first = 0; first < 2 && operation.operator().equals("=="); first++) {
            if (isOnly(Side.START, operation.operands().get(first))
                    && isOnly(Side.END, operation.operands().get(1 - first))) {
                startKey.add(operation.operands().get(first));
                endKey.add(operation.operands().get(1 - first));
            }
        }
    }

    private static boolean isOnly(Side side, Expr expr) {
        return expr.fields(false).map(Expr.Field::side).distinct().toList().equals(List.of(side));
    }

    private void start(InstanceRow start) {
        List<Object> key = key(startKey, start);
        if (holds(type.startsIf(), start, start) && !key.contains(Double.NaN)) {
            open.computeIfAbsent(key, absent -> new ArrayDeque<>()).addFirst(start);
        }
    }

    private void end(InstanceRow end) {
        List<Object> key = key(endKey, end);
        Deque<InstanceRow> candidates = open.get(key);
        Iterator<InstanceRow> latest = candidates == null ? Collections.emptyIterator() : candidates.iterator();
        for (int tried = 0; tried < MAX_TRIED && latest.hasNext(); tried++) {
            InstanceRow start = latest.next();
            if (holds(type.endsIf(), start, end)) {
                latest.remove();
                open.computeIfPresent(key, (same, rest) -> rest.isEmpty() ? null : rest);
                rows.add(interval(start, end));
                return;
            }
        }
    }

    private InstanceRow interval(InstanceRow start, InstanceRow end) {
        InstanceRow row =
                new InstanceRow(start.timeNanos, start.thread, type.attributes().size());
        return row.fill(type.attributes(), duration -> (double) (end.timeNanos - start.timeNanos), leaf -> {
            Expr.Field field = (Expr.Field) leaf;
            return row.read(field.side() == Side.OWN ? row : field.side() == Side.START ? start : end, field.index());
        });
    }

    private static List<Object> key(List<Expr> parts, InstanceRow row) {
        return parts.stream()
                .map(part -> part.value(leaf -> row.values[((Expr.Field) leaf).index()]))
                .toList();
    }

    private static boolean holds(@Nullable Expr condition, InstanceRow start, InstanceRow end) {
        Function<Expr.Field, Object> value = field -> (field.side() == Side.START ? start : end).values[field.index()];
        return condition == null || condition.number(leaf -> value.apply((Expr.Field) leaf)) == 1;
    }
}
