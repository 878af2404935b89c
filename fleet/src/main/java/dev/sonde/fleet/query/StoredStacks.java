package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import dev.sonde.fleet.store.SummedTables;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** The stored stacks of a scope, as the profile model's. */
final class StoredStacks {
    /** A comparison holds two sides and several copies of each, and uploads need room too. */
    private static final int HEAP_BYTES_A_FRAME = 48;

    private static final int OVERHEAD_FRAMES = 30;

    private record Place(long method, int line) {}

    private StoredStacks() {}

    /** By id, those that have samples of the given events. */
    static Map<Long, Stack> of(SegmentQueries queries, String events) {
        IdNames names = queries.names();
        Map<Place, Frame> frames = new HashMap<>();
        Map<Long, Stack> stacks = new HashMap<>();
        AtomicLong left = new AtomicLong(Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_FRAME);
        queries.each(
                "SELECT stack, arbitrary(methods), arbitrary(lines) FROM {stacks} x WHERE stack IN (SELECT stack FROM {sample_sums}"
                        + SegmentQueries.IN_SCOPE + "WHERE event IN (" + events + ")) GROUP BY 1",
                row -> {
                    Stack stack = read(row, 2, names, frames);
                    if (left.addAndGet(-stack.frames().size() - OVERHEAD_FRAMES) < 0) {
                        throw new InputException(
                                queries.scope.describe()
                                        + " has more distinct stacks than the collector's heap holds. Choose a shorter time or one use case, or raise -Xmx in SONDE_OPTS.");
                    }
                    stacks.put(row.getLong(1), stack);
                });
        return stacks;
    }

    /** Hands over each stack of an event with its cost in each replicate. It keeps none, so there may be any number. */
    static void eachWithCosts(SegmentQueries queries, Event event, BiConsumer<Stack, double[]> visitor) {
        IdNames names = queries.names();
        Map<Place, Frame> frames = new HashMap<>();
        queries.each(
                "WITH parts AS (SELECT stack, replicate, sum(CAST(amount AS double)) AS y FROM {sample_sums}"
                        + SegmentQueries.IN_SCOPE + "WHERE event = '" + event.name()
                        + "' AND amount > 0 GROUP BY 1, 2),"
                        + " costs AS (SELECT stack, array_agg(replicate) AS replicates, array_agg(y) AS ys FROM parts GROUP BY 1)"
                        + " SELECT arbitrary(methods), arbitrary(lines), arbitrary(replicates), arbitrary(ys)"
                        + " FROM {stacks} s JOIN costs ON costs.stack = s.stack GROUP BY s.stack",
                row -> {
                    Object[] replicates = (Object[]) row.getArray(3).getArray();
                    Object[] amounts = (Object[]) row.getArray(4).getArray();
                    double[] costs = new double[SummedTables.REPLICATES];
                    for (int i = 0; i < replicates.length; i++) {
                        costs[((Number) replicates[i]).intValue()] = (Double) amounts[i];
                    }
                    visitor.accept(read(row, 1, names, frames), costs);
                });
    }

    /** The methods are in that column, and their lines in the next. Equal frames are shared through the map. */
    private static Stack read(ResultSet row, int column, IdNames names, Map<Place, Frame> frames) throws SQLException {
        Object[] methods = (Object[]) row.getArray(column).getArray();
        Object[] lines = (Object[]) row.getArray(column + 1).getArray();
        List<Frame> stack = new ArrayList<>(methods.length);
        for (int i = 0; i < methods.length; i++) {
            stack.add(frames.computeIfAbsent(new Place((Long) methods[i], (Integer) lines[i]), place -> {
                Method method = names.method(place.method);
                return new Frame(method, place.line, 0, method.owner().isEmpty() ? FrameType.NATIVE : FrameType.JAVA);
            }));
        }
        return new Stack(stack);
    }

    static void play(SegmentQueries queries, Event event, ProfileSink sink) {
        String name = "'" + event.name() + "'";
        Map<Long, Stack> stacks = of(queries, name);
        queries.each(
                "SELECT use_case, stack, sum(samples), sum(CAST(amount AS double)) FROM {sample_sums}"
                        + SegmentQueries.IN_SCOPE + "WHERE event = " + name + " GROUP BY 1, 2 ORDER BY 1, 2",
                row -> sink.sample(new Sample(
                        event,
                        stacks.getOrDefault(row.getLong(2), Stack.EMPTY),
                        "",
                        queries.names().useCase(row.getString(1)),
                        Sample.NO_TIME,
                        0,
                        row.getLong(3),
                        row.getDouble(4))));
    }

    /** Plays a scope as a profile without threads or times. */
    static ProfileInfo play(SegmentQueries queries, ProfileSink sink) {
        sink.scope(queries.codeScope());
        DataBasis basis = DataBasis.of(queries);
        IdNames names = queries.names();
        List<Event> events =
                FleetEvents.stored(queries).stream().filter(sink::wants).toList();
        events.forEach(event -> play(queries, event, sink));
        FleetUseCase.latencies(queries)
                .forEach((useCase, nanos) -> sink.operations(new Operations(useCase, 0, 0, nanos)));
        return new ProfileInfo(
                "fleet",
                TimeUnit.MILLISECONDS.toNanos(basis.firstMillis()),
                TimeUnit.MILLISECONDS.toNanos(basis.lastMillis() - basis.firstMillis()),
                events,
                Map.of("instances", Long.toString(basis.instances()), "uploads", Long.toString(basis.uploads())),
                names.files(),
                DataBasis.warnings(queries),
                queries.applicationClasses(),
                FleetOutcomes.of(queries).partial());
    }
}
