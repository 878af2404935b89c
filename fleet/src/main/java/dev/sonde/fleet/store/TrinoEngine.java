package dev.sonde.fleet.store;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Trino cluster that reads the same files, as tables of a Hive catalog with one partition for each segment. */
final class TrinoEngine implements QueryEngine {
    private static final Pattern URL = Pattern.compile("jdbc:trino://[^/?]+/(\\w+)/(\\w+)(\\?.*)?");

    private final String url;
    private final String schema;
    private final String location;
    private final Set<Long> registered = new HashSet<>();
    private boolean created;

    TrinoEngine(StoreOptions.Cluster cluster, DataFolder folder) {
        Matcher parts = URL.matcher(cluster.jdbcUrl());
        if (!parts.matches()) {
            throw new InputException(Setting.JDBC_URL
                    + " must name a Hive catalog and a schema, as in jdbc:trino://localhost:8080/hive/sonde.");
        }
        url = cluster.jdbcUrl();
        schema = parts.group(2).toLowerCase(Locale.ROOT);
        location = requireNonNullElse(cluster.location(), "file://" + folder.root())
                .replaceFirst("/*$", "/tables/");
    }

    @Override
    public Connection connect(List<Segment> segments) throws SQLException {
        Properties settings = new Properties();
        if (!url.matches(".*[?&]user=.*")) {
            settings.setProperty("user", "sonde");
        }
        Connection connection = DriverManager.getConnection(url, settings);
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout((int) StoreOptions.QUERY_LIMIT.toSeconds());
            try {
                prepare(statement, segments);
            } catch (SQLException perhapsAnotherCollectorsChange) {
                prepare(statement, segments);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private synchronized void prepare(Statement statement, List<Segment> segments) throws SQLException {
        if (!created) {
            statement.executeUpdate("CREATE SCHEMA IF NOT EXISTS \"" + schema + "\"");
            for (SegmentTable table : SegmentTable.values()) {
                create(statement, table);
            }
            created = true;
        }
        List<Segment> fresh = segments.stream()
                .filter(segment -> !registered.contains(segment.id()))
                .toList();
        for (SegmentTable table : SegmentTable.values()) {
            if (fresh.stream().anyMatch(segment -> segment.has(table))) {
                statement.executeUpdate(
                        "CALL system.sync_partition_metadata('" + schema + "', '" + table.sqlName() + "', 'FULL')");
            }
        }
        fresh.forEach(segment -> registered.add(segment.id()));
    }

    private void create(Statement statement, SegmentTable table) throws SQLException {
        statement.executeUpdate(
                "CREATE TABLE IF NOT EXISTS %s (%s, segment bigint) WITH (format = 'PARQUET', partitioned_by = ARRAY['segment'], external_location = %s)"
                        .formatted(
                                table.sqlName(),
                                table.columns().replaceAll("(\\w+)\\[]", "array($1)"),
                                QueryEngine.literal(location + table.sqlName())));
        try (ResultSet definition = statement.executeQuery("SHOW CREATE TABLE " + table.sqlName())) {
            String expected = QueryEngine.literal(location + table.sqlName()).replaceAll("/+", "/");
            // Another folder's table would answer every query with nothing.
            if (!definition.next()
                    || !definition.getString(1).replaceAll("/+", "/").contains(expected)) {
                throw new SQLException("the table " + schema + "." + table.sqlName()
                        + " is not of this data folder; name another schema in " + Setting.JDBC_URL);
            }
        }
    }

    @Override
    public Optional<String> define(Statement statement, String name, String select) {
        return Optional.of(name + " AS (" + select + ")");
    }

    @Override
    public String rows(SegmentTable table, List<Segment> segments) {
        String ids = segments.stream()
                .filter(segment -> segment.has(table))
                .map(segment -> Long.toString(segment.id()))
                .collect(Collectors.joining(", "));
        return "(SELECT * FROM " + table.sqlName() + " WHERE " + (ids.isEmpty() ? "false" : "segment IN (" + ids + ")")
                + ")";
    }

    @Override
    public String commonBits(String one, String other) {
        return "bit_count(bitwise_and(" + one + ", " + other + "), 64)";
    }

    @Override
    public void close() {}
}
