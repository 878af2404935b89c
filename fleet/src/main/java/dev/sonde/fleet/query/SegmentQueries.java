package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNull;

import dev.sonde.common.Setting;
import dev.sonde.fleet.store.QueryEngine;
import dev.sonde.fleet.store.Segment;
import dev.sonde.fleet.store.SegmentTable;
import dev.sonde.fleet.store.SummedTables;
import dev.sonde.profile.CodeScope;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Queries over one fixed set of segments. A query names a table as {@code {steps}}, and may use {@code u}, the scope's
 * uploads with each counted once, and {@code g}, their use cases with the upload's columns and its {@code replicate}.
 * A table of sums stands for itself in the segments that are wholly in scope, and for its facts in the others.
 */
final class SegmentQueries implements AutoCloseable {
    /** Joins a table of facts, named {@code f}, to the use cases in scope. */
    static final String IN_SCOPE = " f JOIN g ON f.upload = g.upload AND f.segment = g.segment AND f.part = g.part ";

    private static final Pattern TABLE = Pattern.compile("\\{(\\w+)}");

    interface Row<T> {
        T of(ResultSet row) throws SQLException;
    }

    interface SqlConsumer<T> {
        void accept(T value) throws SQLException;
    }

    final UploadScope scope;
    final QueryEngine engine;
    private final List<Segment> segments;
    private final long deadlineNanos;
    private final Consumer<SQLException> failures;
    private final Map<String, String> definitions = new LinkedHashMap<>();
    private Set<Long> whole = Set.of();
    private @Nullable Connection connection;
    private @Nullable IdNames names;
    private @Nullable Set<String> applicationClasses;

    /** @param failures is told when the engine could be reached, and failed in time */
    SegmentQueries(
            QueryEngine engine,
            List<Segment> segments,
            UploadScope scope,
            long deadlineNanos,
            Consumer<SQLException> failures) {
        this.failures = failures;
        this.engine = engine;
        this.segments = segments;
        this.scope = scope;
        this.deadlineNanos = deadlineNanos;
    }

    SegmentQueries open() {
        define("u", withTables("""
                SELECT *, CASE WHEN max(place) OVER () >= %d THEN %s ELSE place %% %d END AS replicate FROM (
                  SELECT *, dense_rank() OVER (ORDER BY instance) AS place FROM (
                    SELECT *, min(segment) OVER (PARTITION BY upload) AS chosen FROM {uploads} x
                    WHERE start_millis >= %d AND start_millis < %d) x
                  WHERE segment = chosen) x""".formatted(
                        SummedTables.MANY_INSTANCES,
                        SummedTables.REPLICATE,
                        SummedTables.REPLICATES,
                        scope.fromMillis(),
                        scope.untilMillis())));
        whole = wholeSegments();
        String cohort = scope.cohort();
        // Users' text goes in last, so that none of it is taken for a table.
        String groups = withTables("""
                SELECT u.upload, u.segment, instance, replicate, jdk, hardware, processors, age_millis, inclusion, slice,
                  part, use_case, cohort, executions, measured, weight
                FROM {use_cases} x JOIN u ON x.upload = u.upload AND x.segment = u.segment WHERE\s""") + (cohort == null ? "true" : equal("cohort", cohort));
        String useCase = scope.useCase();
        define("g", groups + (useCase == null ? "" : " AND " + named(useCase)));
        return this;
    }

    /**
     * The segments whose tables of sums can be used, because none of their uploads is outside the time range or a
     * repeat.
     */
    private Set<Long> wholeSegments() {
        Map<Long, Long> uploads = segments.stream()
                .filter(segment -> segment.has(SegmentTable.SAMPLE_SUMS) || segment.has(SegmentTable.STEP_SUMS))
                .collect(Collectors.toMap(Segment::id, segment -> segment.rowsOf(SegmentTable.UPLOADS)));
        Set<Long> found = new HashSet<>();
        if (!uploads.isEmpty()) {
            each("SELECT segment, count(*) FROM u GROUP BY 1", row -> {
                if (uploads.getOrDefault(row.getLong(1), 0L) == row.getLong(2)) {
                    found.add(row.getLong(1));
                }
            });
        }
        return found;
    }

    private String named(String wanted) {
        List<String> stored = list("SELECT DISTINCT use_case FROM {use_cases} x", row -> row.getString(1));
        Map<String, String> shown = stored.stream().collect(Collectors.toMap(name -> name, names()::useCase));
        boolean exact = shown.containsValue(wanted);
        List<String> chosen = stored.stream()
                .filter(name ->
                        exact ? wanted.equals(shown.get(name)) : wanted.strip().equalsIgnoreCase(shown.get(name)))
                .toList();
        if (chosen.isEmpty()) {
            throw Fleet.unknown(scope.inUseCase(null).describe() + " has no use case '" + wanted + "'", shown.values());
        }
        return chosen.stream().map(name -> equal("use_case", name)).collect(Collectors.joining(" OR ", "(", ")"));
    }

    /** Names a query's rows for later queries. Tables must have been filled in. */
    void define(String name, String select) {
        run(statement ->
                engine.define(statement, name, select).ifPresent(definition -> definitions.put(name, definition)));
    }

    IdNames names() {
        if (names == null) {
            names = new IdNames(this);
        }
        return names;
    }

    Set<String> applicationClasses() {
        if (applicationClasses == null) {
            applicationClasses = ApplicationClasses.of(this);
        }
        return applicationClasses;
    }

    CodeScope codeScope() {
        return CodeScope.ofApplication(applicationClasses());
    }

    /** No SQL text can hold the character 0. */
    private static String equal(String column, String text) {
        return column + " = " + QueryEngine.literal(text).replace("\0", "' || chr(0) || '");
    }

    <T> List<T> list(String sql, Row<T> mapper) {
        List<T> all = new ArrayList<>();
        each(sql, row -> all.add(mapper.of(row)));
        return all;
    }

    /** The visitor must make no query of its own. */
    void each(String sql, SqlConsumer<ResultSet> visitor) {
        String whole = definitions.isEmpty()
                ? withTables(sql)
                : "WITH " + String.join(", ", definitions.values()) + " "
                        + withTables(sql.replaceFirst("^WITH ", ", "));
        run(statement -> {
            try (ResultSet rows = statement.executeQuery(whole)) {
                while (rows.next()) {
                    visitor.accept(rows);
                }
            }
        });
    }

    private void run(SqlConsumer<Statement> work) {
        try {
            if (isLate()) {
                throw new java.sql.SQLTimeoutException();
            }
            if (connection == null) {
                connection = engine.connect(segments);
            }
            try (Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(
                        (int) Math.max(1, TimeUnit.NANOSECONDS.toSeconds(deadlineNanos - System.nanoTime()) + 1));
                work.accept(statement);
            }
        } catch (SQLException e) {
            QueryFailure failure = failure(e);
            if (connection != null && !failure.overTime) {
                failures.accept(e);
            }
            throw failure;
        }
    }

    private boolean isLate() {
        return System.nanoTime() - deadlineNanos > 0;
    }

    private QueryFailure failure(SQLException e) {
        if (isLate()) {
            return new QueryFailure(
                    "The query took longer than the collector's " + Setting.QUERY_LIMIT
                            + ". Ask for one release or a shorter time.",
                    true,
                    e);
        }
        String message = String.valueOf(e.getMessage());
        String sentence = message.contains("Out of Memory")
                ? "The query needs more than the collector's memory and its share of the temporary folder. Ask for one"
                        + " release or a shorter time, or raise " + Setting.MEMORY_MB + "."
                : "The query failed (" + message.lines().findFirst().orElse("") + ").";
        return new QueryFailure(sentence, false, e);
    }

    String withTables(String sql) {
        return TABLE.matcher(sql)
                .replaceAll(name -> Matcher.quoteReplacement(
                        rows(SegmentTable.valueOf(name.group(1).toUpperCase(Locale.ROOT)))));
    }

    private String rows(SegmentTable table) {
        if (table.facts() == table || whole.isEmpty()) {
            return engine.rows(table.facts(), segments);
        }
        Map<Boolean, List<Segment>> summed =
                segments.stream().collect(Collectors.partitioningBy(segment -> whole.contains(segment.id())));
        return "(SELECT %1$s FROM %2$s x UNION ALL SELECT %1$s FROM %3$s x)"
                .formatted(
                        SummedTables.columns(table),
                        engine.rows(table, requireNonNull(summed.get(true))),
                        engine.rows(table.facts(), requireNonNull(summed.get(false))));
    }

    static String ids(Collection<Long> ids) {
        return ids.isEmpty() ? "(-1)" : ids.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
