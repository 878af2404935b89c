package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events that a fleet's samples can be of. */
final class FleetEvents {
    private static final List<Event> ALL =
            List.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK, Event.SQL, Event.HTTP);

    private FleetEvents() {}

    /** Those among the names, with the default first. */
    static List<Event> among(Collection<String> names) {
        return ALL.stream().filter(event -> names.contains(event.name())).toList();
    }

    static List<Event> stored(SegmentQueries queries) {
        return among(queries.list("SELECT DISTINCT event FROM {sample_sums} x", row -> row.getString(1)));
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
