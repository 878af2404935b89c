package dev.sonde.fleet.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/** What runs queries over segments. Queries keep to the SQL that DuckDB and Trino share, but for what is here. */
public interface QueryEngine extends AutoCloseable {
    /** A connection from which the segments can be read. */
    Connection connect(List<Segment> segments) throws SQLException;

    /** Lets later queries use a name for a query's rows. Returns what their WITH clause needs for that, if anything. */
    Optional<String> define(Statement statement, String name, String select) throws SQLException;

    /** A table expression with the rows of these segments. */
    String rows(SegmentTable table, List<Segment> segments);

    /** An expression for the number of bits that are set in both. */
    String commonBits(String one, String other);

    @Override
    void close() throws SQLException;

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
