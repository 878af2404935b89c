package subjects.hosts;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.FlightRecorder;

/** A server that uses up its own resources on request. Any other path runs a statement that is named after it. */
public final class Strained {
    private static final List<Closeable> OPEN = new ArrayList<>();

    /** Has the method by which the agent knows a driver's statement. */
    static final class Statement {
        long characters;

        ResultSet executeQuery(String sql) {
            characters += sql.length();
            return null;
        }
    }

    private static final Statement STATEMENT = new Statement();

    private Strained() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.createContext("/", Strained::handle);
        server.start();
    }

    private static void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        try (exchange) {
            byte[] body = serve(path).getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
        if (path.equals("/exit")) {
            System.exit(0);
        }
    }

    private static String serve(String path) throws IOException {
        switch (path) {
            case "/fill" -> {
                return write(Integer.MAX_VALUE);
            }
            case "/grow" -> {
                return write(1);
            }
            case "/exhaust" -> {
                return exhaust();
            }
            case "/release" -> {
                for (Closeable file : OPEN) {
                    file.close();
                }
                OPEN.clear();
            }
            case "/flight" -> {
                return Boolean.toString(FlightRecorder.isInitialized());
            }
            case "/jmx" -> {
                return Boolean.toString(ManagementFactory.getRuntimeMXBean().getUptime() > 0);
            }
            case "/collect" -> System.gc();
            case "/before" -> spin();
            case "/after" -> after();
            default -> STATEMENT.executeQuery("select name from " + path.replace('/', '_'));
        }
        return "ok";
    }

    private static String write(int megabytes) {
        byte[] block = new byte[4096];
        try (OutputStream out = new FileOutputStream(
                Path.of(System.getProperty("java.io.tmpdir"), "filler").toFile(), true)) {
            for (long i = 0; i < 256L * megabytes; i++) {
                out.write(block);
            }
            return "ok";
        } catch (IOException full) {
            return "full";
        }
    }

    private static String exhaust() {
        try {
            while (true) {
                OPEN.add(new FileInputStream("/dev/null"));
            }
        } catch (IOException noneLeft) {
            return "exhausted";
        }
    }

    private static void after() {
        spin();
    }

    private static void spin() {
        for (long end = System.nanoTime() + 50_000_000; System.nanoTime() - end < 0; ) {
            for (int i = 0; i < 10_000; i++) {
                STATEMENT.characters += STATEMENT.characters * 31 + i;
            }
        }
    }
}
