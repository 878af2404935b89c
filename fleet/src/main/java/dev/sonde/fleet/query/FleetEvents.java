package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The events that a fleet's samples can be of. */
final class FleetEvents {
    private static final List<Event> ALL =
            List.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK, Event.SQL, Event.HTTP);

    /** What the other instances leave out is then far below the least growth in allocation that is reported. */
    private static final double NEARLY_ALL = 0.95;

    private FleetEvents() {}

    /** The names, as the list of an {@code IN}. */
    static String inSql(List<Event> events) {
        return events.stream().map(event -> "'" + event.name() + "'").collect(Collectors.joining(", "));
    }

    /** Those among the names, with the default first. */
    static List<Event> among(Collection<String> names) {
        return ALL.stream().filter(event -> names.contains(event.name())).toList();
    }

    static List<Event> stored(SegmentQueries queries) {
        return among(queries.list("SELECT DISTINCT event FROM {sample_sums} x", row -> row.getString(1)));
    }

    /**
     * Whether nearly all CPU time and all allocation come from instances that sampled both. Otherwise a change in how
     * many instances sample allocation would look like a change in the code.
     *
     * @param byUpload whether uploads stand in for instances, and so must each hold both
     */
    static boolean hasAllocationWithCpu(SegmentQueries queries, boolean byUpload) {
        String sql = """
                WITH sampled AS (SELECT %s AS source, event, sum(CAST(amount AS double)) AS amount FROM {samples} %s
                  WHERE amount > 0 AND event IN ('cpu', 'alloc') GROUP BY 1, 2),
                counted AS (SELECT event, amount, count(*) OVER (PARTITION BY source) AS events FROM sampled)
                SELECT sum(CASE WHEN events = 2 THEN amount ELSE 0 END) / sum(amount) FROM counted GROUP BY event""".formatted(byUpload ? "g.upload" : "instance", SegmentQueries.IN_SCOPE);
        return stored(queries).contains(Event.ALLOC)
                && queries.list(sql, row -> row.getDouble(1)).stream().allMatch(share -> share >= NEARLY_ALL);
    }

    /** Without a name, the first of those that are present. */
    static Event choose(@Nullable String name, List<Event> present) {
        return name == null
                ? present.stream()
                        .filter(event -> !event.isOutcall())
                        .findFirst()
                        .orElse(Event.CPU)
                : ALL.stream()
                        .filter(event -> event.name().equalsIgnoreCase(name.strip()))
                        .findFirst()
                        .orElseThrow(() -> new InputException(
                                "A fleet has no event '" + name + "'. Choose cpu, wall, alloc, lock, sql or http."));
    }
}
