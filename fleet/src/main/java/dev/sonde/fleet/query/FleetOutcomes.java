package dev.sonde.fleet.query;

import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.Statuses;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How the requests of a scope were answered.
 *
 * @param statuses by use case, for those that have any
 * @param partial the use cases of which too many answers were missed
 */
record FleetOutcomes(Map<String, Statuses> statuses, Set<String> partial) {
    /** The sums that {@link #read} takes, over the table {@code {outcomes}}. */
    static final String SUMS =
            "sum(closed), sum(status_1xx), sum(status_2xx), sum(status_3xx), sum(status_4xx), sum(status_5xx)";

    static FleetOutcomes of(SegmentQueries queries) {
        IdNames names = queries.names();
        Map<String, Statuses> statuses = new HashMap<>();
        Map<String, Long> unanswered = new HashMap<>();
        queries.each(
                "SELECT use_case, sum(unanswered), " + SUMS + " FROM {outcomes}" + SegmentQueries.IN_SCOPE
                        + "GROUP BY 1",
                row -> {
                    String name = names.useCase(row.getString(1));
                    unanswered.merge(name, row.getLong(2), Long::sum);
                    statuses.merge(name, read(row, 3), Statuses::plus);
                });
        Set<String> partial = new TreeSet<>(unanswered.keySet());
        partial.removeIf(name -> !PartialUseCases.missesAnswers(
                statuses.getOrDefault(name, Statuses.NONE).total(), unanswered.getOrDefault(name, 0L)));
        statuses.values().removeIf(counts -> counts.total() == 0);
        return new FleetOutcomes(statuses, partial);
    }

    /** The sums begin at that column. */
    static Statuses read(ResultSet row, int column) throws SQLException {
        List<Long> counts = new ArrayList<>();
        for (int index = 0; index < Statuses.CLASSES; index++) {
            counts.add(row.getLong(column + index));
        }
        return new Statuses(counts);
    }

    List<String> warnings() {
        return partial.isEmpty()
                ? List.of()
                : List.of(
                        PartialUseCases.warning(
                                List.copyOf(partial),
                                "It did not see their answers written. To find the threads of the lost work, record one instance."));
    }
}
