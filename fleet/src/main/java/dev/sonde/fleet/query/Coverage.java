package dev.sonde.fleet.query;

import dev.sonde.wire.CodeHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Which code the slices have held. The classes are those of the code table or, without one, those seen in stacks.
 *
 * @param covered the share of the buckets of classes that some slice has held
 * @param instancesByBucket how many instances have held each
 * @param uncovered the classes that none has, up to a thousand
 */
public record Coverage(
        double covered,
        long instances,
        List<Long> instancesByBucket,
        boolean codeTable,
        long classes,
        long uncoveredClasses,
        List<Code> uncovered,
        List<InUseCase> useCases) {
    private static final int LISTED = 1000;

    /** A class, and how many of its methods are known. */
    public record Code(String name, long methods) {}

    /** The share of the buckets that were held while this use case was measured. */
    public record InUseCase(String useCase, double covered) {}

    static Coverage of(SegmentQueries queries) {
        DataBasis basis = DataBasis.of(queries);
        IdNames names = queries.names();
        long[] holders = new long[CodeHash.BUCKETS];
        queries.each(
                "SELECT bucket, count(DISTINCT instance) FROM (SELECT DISTINCT instance, slice FROM g WHERE weight > 0) i"
                        + " JOIN (SELECT DISTINCT slice, bucket FROM {slices} x) s ON s.slice = i.slice GROUP BY 1",
                row -> holders[row.getInt(1)] = row.getLong(2));
        List<InUseCase> useCases = queries.list(
                "WITH " + CallEstimate.HELD
                        + " SELECT n.use_case, count(DISTINCT bucket) FROM (SELECT DISTINCT use_case FROM g) n"
                        + " LEFT JOIN held ON held.use_case = n.use_case GROUP BY 1 ORDER BY 2, 1",
                row -> new InUseCase(names.useCase(row.getString(1)), row.getDouble(2) / CodeHash.BUCKETS));
        List<Code> uncovered = new ArrayList<>();
        List<Boolean> fromTable = queries.list("""
                SELECT owner, method %% %d, count(DISTINCT method), max(listed) FROM (
                  SELECT owner, method, 1 AS listed FROM {symbols} x WHERE probed
                  UNION ALL SELECT owner, method, 0 FROM {methods} x WHERE probed AND owner <> '') m
                GROUP BY 1, 2 ORDER BY 3 DESC, 1""".formatted(CodeHash.BUCKETS), row -> {
            if (holders[row.getInt(2)] == 0) {
                uncovered.add(new Code(row.getString(1), row.getLong(3)));
            }
            return row.getInt(4) == 1;
        });
        return new Coverage(
                (double) Arrays.stream(holders).filter(count -> count > 0).count() / CodeHash.BUCKETS,
                basis.instances(),
                Arrays.stream(holders).boxed().toList(),
                fromTable.contains(true),
                fromTable.size(),
                uncovered.size(),
                uncovered.stream().limit(LISTED).toList(),
                useCases);
    }
}
