package dev.sonde.benchmarks.growth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders the Markdown that is posted to it. Its argument is the port. */
public final class MarkdownServer {
    private static final Parser PARSER = Parser.builder().build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder().build();

    private MarkdownServer() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.setExecutor(Executors.newFixedThreadPool(4));
        server.createContext("/", MarkdownServer::render);
        server.start();
    }

    private static void render(HttpExchange exchange) throws IOException {
        try (exchange) {
            String markdown = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            byte[] html = RENDERER.render(PARSER.parse(markdown)).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, html.length == 0 ? -1 : html.length);
            exchange.getResponseBody().write(html);
        } catch (StackOverflowError tooDeep) {
            // The connection closes without an answer, and the thread lives on.
        }
    }
}
