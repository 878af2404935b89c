package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.wire.CodeHash;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known of each two steps of a use case, from the slices that held both and else from stacks. */
final class StepPairs {
    final int size;
    final double[] probability;
    final double[] margin;
    /** At [a][b], the probability of b in an execution that has a; null if nothing is known. */
    private final @Nullable FleetEstimate[][] given;
    /** At [a][b], positive if a comes before b. */
    private final double[][] order;

    final boolean[][] nested;

    StepPairs(List<Usage.Step> steps, boolean[][] nested) {
        this.size = steps.size();
        this.probability = steps.stream().mapToDouble(Usage.Step::probability).toArray();
        this.margin = steps.stream()
                .mapToDouble(step -> requireNonNullElse(step.high(), step.probability()) - step.probability())
                .toArray();
        this.nested = nested;
        given = new FleetEstimate[size][size];
        order = new double[size][size];
        for (int outer = 0; outer < size; outer++) {
            for (int inner = 0; inner < size; inner++) {
                if (nested[outer][inner]) {
                    given[inner][outer] = new FleetEstimate(1, null, null);
                    given[outer][inner] =
                            new FleetEstimate(Math.min(1, probability[inner] / probability[outer]), null, null);
                }
            }
        }
    }

    /** Two classes are in one slice with the square of the inclusion probability, unless they share a bucket. */
    void measure(SegmentQueries queries, List<Long> ids) {
        if (ids.size() < 2) {
            return;
        }
        queries.each(
                """
                WITH s AS (SELECT g.upload, g.part, slice, replicate, inclusion, weight, method, seen, ordinal FROM {steps} %s WHERE method IN %s),
                others AS (SELECT DISTINCT slice, other FROM {slices} x JOIN (VALUES %s) AS v (other) ON other %% %d = bucket),
                joint AS (SELECT a.method, other, a.replicate, a.seen AS one, coalesce(b.seen, 0) AS two, coalesce(sign(b.ordinal - a.ordinal), 0) AS later,
                    a.weight / a.inclusion / CASE WHEN a.method %% %4$d = other %% %4$d THEN 1 ELSE a.inclusion END AS w
                  FROM s a JOIN others o ON o.slice = a.slice AND other <> a.method
                  LEFT JOIN s b ON b.upload = a.upload AND b.part = a.part AND b.method = other),
                sums AS (SELECT method, other, replicate, sum(w * %s) AS x, sum(w * %s) AS y, sum(w * later * %6$s) AS votes FROM joint GROUP BY 1, 2, 3)
                SELECT method, other, sum(votes), %s FROM sums GROUP BY 1, 2 HAVING sum(x) > 0""".formatted(
                                SegmentQueries.IN_SCOPE,
                                SegmentQueries.ids(ids),
                                ids.stream().map(id -> "(" + id + ")").collect(Collectors.joining(", ")),
                                CodeHash.BUCKETS,
                                queries.engine.commonBits("one", "one"),
                                queries.engine.commonBits("one", "two"),
                                FleetEstimate.SUMS),
                row -> {
                    int a = ids.indexOf(row.getLong(1));
                    int b = ids.indexOf(row.getLong(2));
                    order[a][b] = row.getDouble(3);
                    given[a][b] = FleetEstimate.ofRatio(row, 4).atMost(1);
                });
    }

    @Nullable
    FleetEstimate estimate(int a, int b) {
        return given[a][b];
    }

    /** Steps of which nothing is known are taken as independent. */
    double given(int a, int b) {
        FleetEstimate known = given[a][b];
        return known == null ? probability[b] : known.value();
    }

    /** The steps in the order in which they usually run. */
    List<Integer> inOrder() {
        List<Integer> left = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        List<Integer> sorted = new ArrayList<>();
        while (!left.isEmpty()) {
            Integer next = Collections.min(
                    left,
                    Comparator.comparingLong(b -> left.stream()
                            .filter(a -> nested[a][b] || (order[a][b] > 0 && !nested[b][a]))
                            .count()));
            left.remove(next);
            sorted.add(next);
        }
        return sorted;
    }
}
