package dev.sonde.benchmarks.programs;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;

/**
 * Does one piece of work for each request of {@code /work}, so that every mode of the agent meets its use cases. Arguments: the
 * port, and then {@code h2} or a sources jar to compile.
 */
public final class WorkServer {
    private static final int TRANSACTIONS_A_REQUEST = 100;
    private static final int ROWS = 10_000;
    private static final int SHELVES = 500;

    private interface Work {
        void run() throws IOException, SQLException;
    }

    private WorkServer() {}

    public static void main(String[] args) throws IOException, SQLException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Work work = args[1].equals("h2")
                ? transactions()
                : new Compilation(Path.of(args[1]), "/org/apache/commons/lang3/mutable")::run;
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                if (exchange.getRequestURI().getPath().equals("/work")) {
                    work.run();
                }
                exchange.sendResponseHeaders(200, -1);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    /** A transaction is a group-by through an index, and an update. */
    private static Work transactions() throws SQLException {
        Connection database = DriverManager.getConnection("jdbc:h2:mem:cost");
        try (Statement statement = database.createStatement()) {
            statement.execute(
                    "create table item(id int primary key, shelf int, kind int, quantity int) as select x, mod(x, "
                            + SHELVES + "), mod(x, 7), 50 from system_range(1, " + ROWS + ")");
            statement.execute("create index on item(shelf)");
        }
        database.setAutoCommit(false);
        PreparedStatement query =
                database.prepareStatement("select kind, sum(quantity) from item where shelf = ? group by kind");
        PreparedStatement update = database.prepareStatement("update item set quantity = ? where id = ?");
        SplittableRandom random = new SplittableRandom(1);
        return () -> {
            for (int i = 0; i < TRANSACTIONS_A_REQUEST; i++) {
                update.setInt(1, sum(query, random.nextInt(SHELVES)) % 100);
                update.setInt(2, 1 + random.nextInt(ROWS));
                update.executeUpdate();
                database.commit();
            }
        };
    }

    private static int sum(PreparedStatement query, int shelf) throws SQLException {
        query.setInt(1, shelf);
        int sum = 0;
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                sum += rows.getInt(2);
            }
        }
        return sum;
    }
}
