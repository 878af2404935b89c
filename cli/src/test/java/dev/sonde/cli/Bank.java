package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;

/**
 * A server with a form login, a CSRF token that changes at the login, and orders that only their session may see. Under
 * /api it wants a bearer token, and under /console a session id in the URL. It serves one request at a time.
 */
final class Bank implements AutoCloseable {
    /** Each request as "user METHOD path status". */
    final List<String> log = new CopyOnWriteArrayList<>();

    final List<String> tokenRequests = new CopyOnWriteArrayList<>();
    volatile int requestsPerLogin = Integer.MAX_VALUE;
    volatile boolean singleUseTokens;
    volatile boolean tokenInCookie;

    private static final class Visitor {
        final String id = random();
        final Set<String> orders = new HashSet<>();
        String csrf = random();
        String user = "-";
        int requests;
    }

    private record Reply(int status, String body, String location) {
        Reply(int status, String body) {
            this(status, body, "");
        }
    }

    private final Map<String, Visitor> visitors = new HashMap<>();
    private final HttpServer server;
    private int lastOrder = 500;

    Bank() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    List<String> lines(String part) {
        return log.stream().filter(line -> line.contains(part)).toList();
    }

    private static String random() {
        return UUID.randomUUID().toString();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String route =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        String key = header(exchange, route.contains("/api") ? "Authorization" : "Cookie")
                + exchange.getRequestURI().getQuery();
        Visitor visitor = visitors.values().stream()
                .filter(one -> key.contains(one.id) && one.requests++ < requestsPerLogin)
                .findFirst()
                .orElseGet(Visitor::new);
        visitors.put(visitor.id, visitor);
        Reply reply;
        if (route.contains("/api")) {
            reply = api(route, body, visitor, exchange);
        } else if (route.contains("/console")) {
            reply = console(route, visitor);
        } else {
            reply = page(route, body, visitor, exchange);
            exchange.getResponseHeaders().add("Set-Cookie", "SID=" + visitor.id + "; Path=/");
            if (tokenInCookie) {
                exchange.getResponseHeaders().add("Set-Cookie", "XSRF-TOKEN=" + visitor.csrf + "; Path=/");
            }
        }
        log.add(visitor.user + " " + route + " " + reply.status());
        if (!reply.location().isEmpty()) {
            exchange.getResponseHeaders().add("Location", reply.location());
        }
        boolean gzip = header(exchange, "Accept-Encoding").contains("gzip");
        exchange.getResponseHeaders().add("Content-Encoding", gzip ? "gzip" : "identity");
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(reply.status(), 0);
        try (OutputStream out = gzip ? new GZIPOutputStream(exchange.getResponseBody()) : exchange.getResponseBody()) {
            out.write(reply.body().getBytes(UTF_8));
        }
    }

    private static String header(HttpExchange exchange, String name) {
        return String.join(";", exchange.getRequestHeaders().getOrDefault(name, new ArrayList<>()));
    }

    private Reply page(String route, String body, Visitor visitor, HttpExchange exchange) {
        if (route.startsWith("POST")) {
            String header = header(exchange, tokenInCookie ? "X-XSRF-TOKEN" : "X-CSRF-TOKEN");
            if (!body.contains("_csrf=" + visitor.csrf) && !header.equals(visitor.csrf)) {
                return new Reply(403, "");
            }
            visitor.csrf = singleUseTokens || route.equals("POST /login") ? random() : visitor.csrf;
        }
        String field = tokenInCookie ? "" : "<input value='" + visitor.csrf + "' type=hidden name=_csrf>";
        if (route.equals("GET /login")) {
            return new Reply(200, "<form><input type=password name=password>" + field);
        }
        if (route.equals("POST /login")) {
            boolean right = body.contains("password=hush");
            visitor.user = right ? body.replaceAll(".*user=(\\w+).*", "$1") : "-";
            return new Reply(302, "", right ? "/welcome" : "/login?error");
        }
        if (visitor.user.equals("-")) {
            return new Reply(302, "", "/login");
        }
        return switch (route) {
            case "GET /welcome", "GET /products/7" -> new Reply(200, "<p>Hello");
            case "GET /form" -> new Reply(200, "<form>" + field);
            case "GET /" -> new Reply(200, tokenInCookie ? "" : "<meta name=_csrf content=" + visitor.csrf + ">");
            case "GET /admin" -> new Reply(401, "");
            default -> orders(route, visitor, "/orders/");
        };
    }

    private Reply api(String route, String body, Visitor visitor, HttpExchange exchange) {
        if (route.equals("POST /api/token")) {
            tokenRequests.add(header(exchange, "Authorization") + " " + header(exchange, "X-Key") + " " + body);
            visitor.user = "api";
            return new Reply(body.contains("hush") ? 200 : 400, "{\"data\":{\"accessToken\":\"" + visitor.id + "\"}}");
        }
        return visitor.user.equals("-") ? new Reply(401, "") : orders(route, visitor, "/api/orders/");
    }

    private static Reply console(String route, Visitor visitor) {
        if (route.equals("GET /console")) {
            return new Reply(200, "<script>location.href = 'login.jsp?jsessionid=" + visitor.id + "';</script>");
        }
        visitor.user = route.endsWith("login.do") && visitor.requests > 0 ? "sa" : visitor.user;
        return new Reply(visitor.user.equals("sa") ? 200 : 400, "");
    }

    private Reply orders(String route, Visitor visitor, String path) {
        if ((route + "/").equals("POST " + path)) {
            visitor.orders.add(path + ++lastOrder);
            return new Reply(201, "{\"id\":" + lastOrder + "}", path + lastOrder);
        }
        String order = route.split(" ", 2)[1];
        boolean own = route.startsWith("DELETE") ? visitor.orders.remove(order) : visitor.orders.contains(order);
        return new Reply(own ? 200 : 404, "");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
