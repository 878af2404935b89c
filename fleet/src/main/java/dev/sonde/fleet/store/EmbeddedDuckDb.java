package dev.sonde.fleet.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** The embedded DuckDB. It keeps nothing: the Parquet files are the store. */
final class EmbeddedDuckDb implements QueryEngine {
    /** A query that spills more than this multiple of its memory would hardly end within its time limit. */
    private static final int SPILL_FACTOR = 10;

    /** Failures that say nothing about the files that were being read. */
    private static final Pattern LACK_OF_RESOURCES =
            Pattern.compile("Out of Memory|Too many open files|No space left|quota exceeded|sonde-spill-");

    private final DataFolder folder;
    private final Path spill;
    private final DuckDBConnection database;

    EmbeddedDuckDb(DataFolder folder, long memoryBytes) throws SQLException {
        this.folder = folder;
        spill = TemporaryFolder.createSpillFolder();
        Properties settings = new Properties();
        settings.setProperty("memory_limit", memoryBytes + " bytes");
        settings.setProperty("temp_directory", spill.toString());
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("enable_external_file_cache", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            database = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (LinkageError e) {
            throw TemporaryFolder.unusable(e);
        }
        TemporaryFolder.removeUnpackedLibrary();
        long spillBytes =
                Math.min(SPILL_FACTOR * memoryBytes, DiskSpace.of(spill).freeBytes() / 2);
        // DuckDB accepts this among the settings above, but then does not keep to it.
        run(database, "SET max_temp_directory_size = '" + spillBytes + " bytes'");
    }

    static boolean lacksResources(SQLException failure) {
        return LACK_OF_RESOURCES.matcher(String.valueOf(failure.getMessage())).find();
    }

    /** Reads every value of a file, and tells whether that fails or finds other rows than the manifest says. */
    boolean isUnreadable(SegmentTable table, Segment segment) {
        String columns = table.columns().replaceAll("(\\w+) [\\w\\[\\]]+", "$1");
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            try (ResultSet read = statement.executeQuery(
                    "SELECT count(*), max(hash(segment, " + columns + ")) FROM " + rows(table, List.of(segment)))) {
                return !read.next() || read.getLong(1) != segment.rowsOf(table);
            } catch (SQLException e) {
                return !lacksResources(e);
            }
        } catch (SQLException closed) {
            return false;
        }
    }

    DuckDBConnection connect() throws SQLException {
        return database.duplicate();
    }

    @Override
    public Connection connect(List<Segment> segments) throws SQLException {
        return connect();
    }

    @Override
    public Optional<String> define(Statement statement, String name, String select) throws SQLException {
        statement.execute("CREATE OR REPLACE TEMP TABLE " + name + " AS " + select);
        return Optional.empty();
    }

    @Override
    public String rows(SegmentTable table, List<Segment> segments) {
        String files = segments.stream()
                .filter(segment -> segment.has(table))
                // DuckDB takes every path as a pattern.
                .map(segment -> QueryEngine.literal(
                        folder.file(table, segment.id()).toString().replaceAll("[*?\\[]", "[$0]")))
                .collect(Collectors.joining(", "));
        return files.isEmpty()
                ? "(SELECT "
                        + ("segment bigint, " + table.columns())
                                .replaceAll("(\\w+) ([\\w\\[\\]]+)", "CAST(NULL AS $2) AS $1")
                        + " WHERE false)"
                : "read_parquet([" + files + "], hive_partitioning = false)";
    }

    @Override
    public String commonBits(String one, String other) {
        return "bit_count(" + one + " & " + other + ")";
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Writes a segment's files from a query for each table, and returns their rows. A failure leaves no file. */
    static Map<String, Long> write(Connection connection, DataFolder folder, long segment, Map<String, String> selects)
            throws SQLException, IOException {
        Map<String, Long> rows = new TreeMap<>();
        folder.begin(segment);
        try (Statement statement = connection.createStatement()) {
            for (SegmentTable table : SegmentTable.values()) {
                String select = selects.get(table.sqlName());
                if (select != null) {
                    Path file = folder.file(table, segment);
                    Files.createDirectories(requireNonNull(file.getParent()));
                    rows.put(
                            table.sqlName(),
                            statement.executeLargeUpdate(
                                    "COPY (" + select + ") TO " + QueryEngine.literal(file.toString())
                                            + " (FORMAT parquet, COMPRESSION zstd, DICTIONARY_SIZE_LIMIT 65536, WRITE_BLOOM_FILTER false)"));
                }
            }
        } catch (SQLException | IOException e) {
            folder.delete(segment);
            throw e;
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        database.close();
        spill.toFile().delete();
    }
}
