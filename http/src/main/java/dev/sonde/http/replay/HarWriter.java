package dev.sonde.http.replay;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.http.format.har.HarReader;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Lays an input out as HAR 1.2. Each user is a page, so that HAR viewers group the requests by user. */
final class HarWriter {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private HarWriter() {}

    static ObjectNode har(List<List<SavedRequest>> users, Instant start, Secrets secrets) {
        ObjectNode har = JsonNodeFactory.instance.objectNode();
        ObjectNode log = har.putObject("log").put("version", "1.2");
        String version = HarWriter.class.getPackage().getImplementationVersion();
        log.putObject("creator").put("name", "Sonde").put("version", Objects.requireNonNullElse(version, "unknown"));
        log.putObject(HarReader.EXTENSION).put("format", HarReader.FORMAT);
        ArrayNode pages = log.putArray("pages");
        ArrayNode entries = log.putArray("entries");
        for (int user = 1; user <= users.size(); user++) {
            pages.addObject()
                    .put("startedDateTime", TIME.format(start))
                    .put("id", "user-" + user)
                    .put("title", "User " + user)
                    .putObject("pageTimings");
            Instant at = start;
            for (SavedRequest step : users.get(user - 1)) {
                ObjectNode entry =
                        entries.addObject().put("pageref", "user-" + user).put("startedDateTime", TIME.format(at));
                fill(entry, step, secrets.hide(step.request()), user);
                at = at.plusNanos((long) (step.millis() * 1e6));
            }
        }
        return har;
    }

    private static void fill(ObjectNode entry, SavedRequest step, Request hidden, int user) {
        entry.put("time", step.millis());
        request(entry.putObject("request"), hidden);
        ObjectNode response = entry.putObject("response")
                .put("status", step.status())
                .put("statusText", "")
                .put("httpVersion", version(hidden));
        response.putArray("cookies");
        response.putArray("headers");
        response.putObject("content").put("size", 0).put("mimeType", "");
        response.put("redirectURL", "").put("headersSize", -1).put("bodySize", -1);
        entry.putObject("cache");
        entry.putObject("timings").put("send", 0).put("wait", step.millis()).put("receive", 0);
        ArrayNode placeholders = entry.putObject(HarReader.EXTENSION)
                .put("user", user)
                .put("grown", hidden.secrets().grown())
                .put("state", step.state().name().toLowerCase(Locale.ROOT))
                .putArray("placeholders");
        hidden.placeholders().stream().sorted().forEach(placeholders::add);
    }

    private static String version(Request request) {
        return request.http2() ? "HTTP/2.0" : "HTTP/1.1";
    }

    private static void request(ObjectNode json, Request request) {
        json.put("method", request.method()).put("url", request.url()).put("httpVersion", version(request));
        json.putArray("cookies");
        ArrayNode headers = json.putArray("headers");
        request.headers().forEach(h -> headers.addObject().put("name", h.name()).put("value", h.value()));
        ArrayNode query = json.putArray("queryString");
        for (String field : request.parsedUrl().query().split("&", -1)) {
            String[] pair = field.replace('+', ' ').split("=", 2);
            if (!field.isEmpty()) {
                query.addObject()
                        .put("name", Url.decode(pair[0]))
                        .put("value", pair.length > 1 ? Url.decode(pair[1]) : "");
            }
        }
        if (request.body().size() > 0) {
            ObjectNode data = json.putObject("postData")
                    .put("mimeType", request.header("Content-Type").orElse(""));
            Optional<String> text = request.body().text();
            if (text.isEmpty()) {
                data.put("_encoding", "base64");
            }
            data.put(
                    "text",
                    text.orElseGet(() ->
                            Base64.getEncoder().encodeToString(request.body().bytes())));
        }
        json.put("headersSize", -1).put("bodySize", request.body().size());
    }
}
