package dev.sonde.report.page;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sonde.common.InputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** Serves one page on loopback, and nothing else. Every local user can connect, so the path is a secret. */
public final class PageServer implements AutoCloseable {
    /** A site that points its own name at loopback sends that name. Any port will do, as through an SSH tunnel. */
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    /** 128 bits, which cannot be guessed. */
    private static final int TOKEN_BYTES = 16;

    private final String path = secretPath();
    private final String entrance = secretPath();
    private final AtomicBoolean entered = new AtomicBoolean();
    private final byte[] page;
    private final HttpServer server;

    /** Browsers open connections that they never use, and each would hold a single thread. */
    private final ExecutorService threads = Executors.newFixedThreadPool(8);

    /** Port 0 takes a free one. */
    public PageServer(byte[] page, int port) {
        this.page = page;
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException(
                    "Cannot listen on port " + port + " (" + e.getMessage() + "). Choose another, or leave --port out.",
                    e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    private static String secretPath() {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        return "/" + HexFormat.of().formatHex(token) + "/";
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    /** Leads to {@link #url} once. It is for a browser's command line, which other users can read. */
    public URI oneTimeUrl() {
        return url().resolve(entrance);
    }

    private static boolean asksFor(HttpExchange exchange, String secret) {
        return MessageDigest.isEqual(
                String.valueOf(exchange.getRequestURI().getRawPath()).getBytes(StandardCharsets.UTF_8),
                secret.getBytes(StandardCharsets.UTF_8));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
            if (hosts.size() != 1 || !LOCAL_HOST.matcher(hosts.get(0)).matches()) {
                refuse(exchange, 403, "This page is served only as localhost or 127.0.0.1.");
            } else if (asksFor(exchange, entrance) && !entered.getAndSet(true)) {
                exchange.getResponseHeaders().set("Location", path);
                send(exchange, 303, "text/plain", path.getBytes(StandardCharsets.UTF_8));
            } else if (!asksFor(exchange, path)) {
                refuse(exchange, 404, "Open the whole address that sonde view printed.");
            } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                refuse(exchange, 405, "Only GET and HEAD are served.");
            } else {
                send(exchange, 200, "text/html", page);
            }
        }
    }

    private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
        send(exchange, status, "text/plain", (why + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.getResponseHeaders().set("Content-Security-Policy", "frame-ancestors 'none'");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Referrer-Policy", "no-referrer");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
