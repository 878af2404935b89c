package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import java.util.ArrayList;
import java.util.List;

/**
 * How much data an answer rests on.
 *
 * @param seconds the time that the uploads cover, added up over the instances
 */
record DataBasis(long instances, long uploads, double seconds, long firstMillis, long lastMillis) {
    static DataBasis of(SegmentQueries queries) {
        DataBasis basis = queries.list(
                        """
                SELECT count(DISTINCT instance), count(*), sum(duration_millis) / 1e3, min(start_millis), max(start_millis + duration_millis)
                FROM u WHERE upload IN (SELECT upload FROM g)""",
                        row -> new DataBasis(
                                row.getLong(1), row.getLong(2), row.getDouble(3), row.getLong(4), row.getLong(5)))
                .get(0);
        if (basis.uploads == 0) {
            String nothing = "Nothing is stored for " + queries.scope.describe();
            throw queries.scope.cohort() == null
                    ? new InputException(nothing + ". Widen the time range.")
                    : Fleet.unknown(
                            nothing,
                            queries.list("SELECT DISTINCT cohort FROM {use_cases} x", row -> row.getString(1)));
        }
        return basis;
    }

    /** Sentences on what the agents could not measure, and on methods that have no name. */
    static List<String> warnings(SegmentQueries queries) {
        List<String> warnings = new ArrayList<>(queries.names().warnings());
        queries.each(
                "SELECT loss, sum(times) FROM {losses} f JOIN u ON f.upload = u.upload AND f.segment = u.segment GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20",
                row -> warnings.add(row.getLong(2) + " " + row.getString(1) + "."));
        return warnings;
    }
}
