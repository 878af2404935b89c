package subjects;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** Statements and calls in loops, of which some are problems. It is a server on the given port, and a test class. */
public class Loops {
    private static final String SECRET = "correct horse battery";

    private static Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("create table item(id bigint, name varchar, price double precision)");
        }
        return connection;
    }

    private static int select(int times, long step) throws SQLException {
        try (Connection connection = connect()) {
            for (int i = 0; i < times; i++) {
                try (PreparedStatement find =
                        connection.prepareStatement("select * from item where id = ? and name = ? and price > ?")) {
                    find.setLong(1, i * step);
                    find.setString(2, SECRET);
                    find.setDouble(3, 0.5);
                    find.executeQuery().close(); // the query
                }
            }
        }
        return times;
    }

    private static int batches() throws SQLException {
        try (Connection connection = connect();
                PreparedStatement insert = connection.prepareStatement("insert into item(id) values (?)")) {
            for (int i = 1; i <= 40; i++) {
                insert.setInt(1, i);
                insert.addBatch();
                if (i % 4 == 0) {
                    insert.executeBatch();
                }
            }
        }
        return 0;
    }

    private static int call(HttpClient client, String url, int step) throws Exception {
        for (int i = 0; i < 6; i++) {
            HttpRequest request =
                    HttpRequest.newBuilder(URI.create(url + i * step)).build();
            client.send(request, HttpResponse.BodyHandlers.discarding()); // the call
        }
        return 0;
    }

    @Test
    void loadsOneByOne() throws SQLException {
        select(30, 1);
    }

    public static void main(String[] args) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpClient client = HttpClient.newHttpClient();
        String price = "http://127.0.0.1:" + args[0] + "/price?item=";
        Map<String, Callable<Integer>> routes = Map.of(
                "/others", () -> select(30, 1L << 33),
                "/same", () -> select(30, 0),
                "/two", () -> select(2, 1),
                "/batches", Loops::batches,
                "/calls", () -> call(client, price, 1),
                "/again", () -> call(client, price, 0),
                "/price", () -> 0);
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        routes.forEach((path, work) -> server.createContext(path, exchange -> {
            try (exchange) {
                work.call();
                exchange.sendResponseHeaders(204, -1);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }));
        server.start();
    }
}
