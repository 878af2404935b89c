package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import java.util.ArrayList;
import java.util.List;

/**
 * What stands behind an answer.
 *
 * @param seconds the time that the uploads cover, added up over the instances
 */
record DataBasis(long instances, long uploads, double seconds, long firstMillis, long lastMillis) {
    static DataBasis of(SegmentQueries reading) {
        DataBasis footing = reading.list(
                        """
                SELECT count(DISTINCT instance), count(*), sum(duration_millis) / 1e3, min(start_millis), max(start_millis + duration_millis)
                FROM u WHERE upload IN (SELECT upload FROM g)""",
                        row -> new DataBasis(
                                row.getLong(1), row.getLong(2), row.getDouble(3), row.getLong(4), row.getLong(5)))
                .get(0);
        if (footing.uploads == 0) {
            throw reading.scope.cohort() == null
                    ? new InputException(
                            "Nothing is stored for " + reading.scope.describe() + ". Widen the time range.")
                    : Fleet.unknown(
                            "Nothing is stored for " + reading.scope.describe(),
                            reading.list("SELECT DISTINCT cohort FROM {use_cases} x", row -> row.getString(1)));
        }
        return footing;
    }

    /** What went unmeasured or has no name. */
    static List<String> warnings(SegmentQueries reading) {
        List<String> warnings = new ArrayList<>(reading.names().warnings());
        reading.each(
                "SELECT loss, sum(times) FROM {losses} f JOIN u ON f.upload = u.upload AND f.segment = u.segment GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20",
                row -> warnings.add(row.getLong(2) + " " + row.getString(1) + "."));
        return warnings;
    }
}
