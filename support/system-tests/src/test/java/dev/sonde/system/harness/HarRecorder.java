package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/**
 * Walks a site as a browser does, and keeps what its network panel would export: every request with its cookies and
 * tokens, every response with its body, and each redirect as an entry of its own. A status of 400 or more fails the test.
 */
public final class HarRecorder {
    private static final String FORM = "application/x-www-form-urlencoded";

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ArrayNode entries = JsonNodeFactory.instance.arrayNode();
    private final Map<String, String> cookies = new LinkedHashMap<>();
    private final URI origin;
    private URI address;
    private Document page = new Document("");

    public HarRecorder(int port) {
        origin = Loopback.origin(port);
        address = origin.resolve("/");
    }

    /** Fetches a path with its query. Only HTML replaces the page that is shown. */
    public HarRecorder open(String target) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(origin.resolve(target)), "");
    }

    /** Posts the shown page's form that has this action, with its own values except for the {@code typed} ones. */
    public HarRecorder submit(String action, Map<String, String> typed) throws IOException, InterruptedException {
        String body = page.expectForm("form[action='" + action + "']").formData().stream()
                .map(field -> field.key() + "=" + HttpUser.encode(typed.getOrDefault(field.key(), field.value())))
                .collect(Collectors.joining("&"));
        return send(
                HttpRequest.newBuilder(origin.resolve(action))
                        .header("Content-Type", FORM)
                        .header("Origin", origin.toString())
                        .POST(HttpRequest.BodyPublishers.ofString(body)),
                body);
    }

    public URI address() {
        return address;
    }

    public String text() {
        return page.text();
    }

    public Path write(Path file) throws IOException {
        ObjectNode har = JsonNodeFactory.instance.objectNode();
        ObjectNode log = har.putObject("log").put("version", "1.2");
        log.putObject("creator").put("name", "HarRecorder").put("version", "1");
        log.set("entries", entries);
        return Files.writeString(file, har.toPrettyString());
    }

    private HarRecorder send(HttpRequest.Builder builder, String body) throws IOException, InterruptedException {
        builder.timeout(Duration.ofSeconds(30)).header("Accept", "text/html,*/*;q=0.8");
        if (!entries.isEmpty()) {
            builder.header("Referer", address.toString());
        }
        if (!cookies.isEmpty()) {
            builder.header(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        HttpRequest request = builder.build();
        ObjectNode entry =
                entries.addObject().put("startedDateTime", Instant.now().toString());
        describe(entry.putObject("request"), request, body);
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as("the status of %s", request).isLessThan(400);

        Map<String, String> set = new LinkedHashMap<>();
        response.headers().allValues("Set-Cookie").stream()
                .flatMap(header -> HttpCookie.parse(header).stream())
                .forEach(cookie -> set.put(cookie.getName(), cookie.getValue()));
        cookies.putAll(set);
        UnaryOperator<String> header =
                name -> response.headers().firstValue(name).orElse("");
        String location = header.apply("Location");
        ObjectNode answer = entry.putObject("response").put("status", response.statusCode());
        describe(answer.put("redirectURL", location), response.headers(), set);
        answer.putObject("content")
                .put("mimeType", header.apply("Content-Type"))
                .put("text", response.body());

        if (!location.isEmpty()) {
            return open(location);
        }
        if (header.apply("Content-Type").startsWith("text/html")) {
            address = request.uri();
            page = Jsoup.parse(response.body(), address.toString());
        }
        return this;
    }

    private void describe(ObjectNode node, HttpRequest request, String body) {
        node.put("method", request.method()).put("url", request.uri().toString());
        describe(node, request.headers(), cookies);
        if (!body.isEmpty()) {
            node.putObject("postData").put("mimeType", FORM).put("text", body);
        }
    }

    private static void describe(ObjectNode message, HttpHeaders headers, Map<String, String> cookies) {
        ArrayNode headerList = message.put("httpVersion", "HTTP/1.1").putArray("headers");
        headers.map().forEach((name, values) -> values.forEach(value -> add(headerList, name, value)));
        ArrayNode cookieList = message.putArray("cookies");
        cookies.forEach((name, value) -> add(cookieList, name, value));
    }

    private static void add(ArrayNode pairs, String name, String value) {
        pairs.addObject().put("name", name).put("value", value);
    }
}
