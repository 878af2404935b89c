package dev.sonde.http.session;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sonde.common.json.Json;
import dev.sonde.http.request.Header;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** A response, live or recorded. Its body is decoded and parsed only when someone asks for it. */
public final class HttpAnswer {
    /** No more of a body is kept or read. */
    public static final int MAX_BYTES = 2 << 20;

    private final int status;
    private final List<Header> headers;
    private final Supplier<String> body;
    private @Nullable String text;
    private @Nullable Document html;
    private @Nullable JsonNode json;

    public HttpAnswer(int status, List<Header> headers, Supplier<String> body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** Stands for a response that never came. */
    public static HttpAnswer none() {
        return new HttpAnswer(0, List.of(), () -> "");
    }

    public int status() {
        return status;
    }

    public HttpAnswer withStatus(int other) {
        return new HttpAnswer(other, headers, body);
    }

    List<Header> headers() {
        return headers;
    }

    public List<String> headers(String name) {
        return headers.stream()
                .filter(header -> header.is(name))
                .map(Header::value)
                .toList();
    }

    public Optional<String> header(String name) {
        return headers(name).stream().findFirst();
    }

    Map<String, String> cookies() {
        Map<String, String> cookies = new LinkedHashMap<>();
        for (String line : headers("Set-Cookie")) {
            String[] pair = line.split(";", 2)[0].split("=", 2);
            if (pair.length == 2 && !pair[1].isBlank()) {
                cookies.put(pair[0].strip(), pair[1].strip());
            }
        }
        return cookies;
    }

    String text() {
        if (text == null) {
            text = body.get();
        }
        return text;
    }

    /** Empty where the body is JSON. */
    Document html() {
        if (html == null) {
            html = Jsoup.parse(startsWithOneOf("{[") ? "" : text());
        }
        return html;
    }

    /** Missing unless the body is JSON. */
    JsonNode json() {
        if (json == null) {
            try {
                json = startsWithOneOf("{[") ? Json.STANDARD.readTree(text()) : MissingNode.getInstance();
            } catch (JsonProcessingException notJson) {
                json = MissingNode.getInstance();
            }
        }
        return json;
    }

    public boolean asksForPassword() {
        return html().selectFirst("input[type=password]") != null;
    }

    private boolean startsWithOneOf(String characters) {
        String start = text().stripLeading();
        return !start.isEmpty() && characters.indexOf(start.charAt(0)) >= 0;
    }
}
