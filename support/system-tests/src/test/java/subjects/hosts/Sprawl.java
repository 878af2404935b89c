package subjects.hosts;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Sends itself requests, each with a route and a statement of its own, and collects its garbage at ten moments on the
 * way. It also lets fall each of {@link #secrets} where an agent could pick it up.
 */
public final class Sprawl {
    private Sprawl() {}

    /** A host name, a user, a password, two tokens, a query, a value in SQL and a thread's name. */
    public static List<String> secrets() {
        // Backwards, so that they are none of this class's constants.
        return List.of(new StringBuilder(
                        "daerhtym eulavlqs yreuqym srfghdmlpwtbvzjqkx ponmlkjihgfedcba_phg drowssapym resuym tsohlacol")
                .reverse()
                .toString()
                .split(" "));
    }

    public static void main(String[] args) throws Exception {
        List<String> secrets = secrets();
        Thread.currentThread().setName(secrets.get(7));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        int requests = Integer.parseInt(args[0]);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:;MODE=MySQL;QUERY_CACHE_SIZE=0")) {
            server.createContext("/", exchange -> {
                String path = exchange.getRequestURI().getPath();
                query(database, "SELECT 1 AS " + (path.startsWith("/news/") ? path.substring(6) : "one"));
                exchange.sendResponseHeaders(200, -1);
                exchange.close();
            });
            server.start();
            String origin = "http://%s:%s@%s:%d"
                    .formatted(
                            secrets.get(1),
                            secrets.get(2),
                            secrets.get(0),
                            server.getAddress().getPort());
            get(origin + "/hook/%s/%s?q=%s".formatted(secrets.get(3), secrets.get(4), secrets.get(5)));
            query(database, "SELECT \"%s\", '%s' AS two".formatted(secrets.get(6), secrets.get(6)));
            for (int i = 1; i <= requests; i++) {
                get(origin + "/news/" + word(i));
                if (i % (requests / 10) == 0) {
                    System.gc();
                }
            }
        } finally {
            server.stop(0);
        }
    }

    private static String word(int number) {
        StringBuilder word = new StringBuilder("story_");
        for (int rest = number; rest > 0; rest /= 26) {
            word.append((char) ('a' + rest % 26));
        }
        return word.toString();
    }

    private static void query(Connection database, String sql) {
        try (Statement statement = database.createStatement()) {
            statement.execute(sql);
        } catch (SQLException unknownColumn) {
            // H2 reads double quotes as a name. The agent has seen the statement all the same.
        }
    }

    private static void get(String url) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url).toURL().openConnection();
        connection.getInputStream().close();
    }
}
