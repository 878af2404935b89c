package dev.sonde.http.format.har;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import dev.sonde.common.json.Json;
import dev.sonde.http.format.DocumentTrees;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.Multipart;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.format.Skipped;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads HTTP Archives, as browsers and proxies record them and as Sonde saves them. */
public final class HarReader {
    /** The field, in the log and in each entry, under which Sonde keeps what HAR has no place for. */
    public static final String EXTENSION = "_sonde";

    /** The newest version of that extension. */
    public static final int FORMAT = 1;

    private static final Pattern BOUNDARY = Pattern.compile("(?i)boundary=\"?([^\";]+)");

    /** A request, with the JSON of its entry for those who need the response or the timing. */
    public record Entry(Request request, JsonNode json) {}

    /** The entries of a file; {@code saved} says that Sonde wrote it. */
    public record Har(boolean saved, List<Entry> entries, List<Skipped> skipped) {
        public ReadRequests asReadFrom(Path file) {
            List<Request> requests = entries.stream().map(Entry::request).toList();
            RequestFile content = new RequestFile(requests, skipped);
            return new ReadRequests(
                    file, Format.HAR, content, ReadRequests.enabled(requests), requests.size(), List.of());
        }
    }

    private HarReader() {}

    /** Looks at the top level alone, since a HAR file may be too large to parse twice. */
    public static boolean recognises(RequestSource source) {
        try (JsonParser parser = Json.EXACT.createParser(source.text())) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                if (parser.currentName().equals("log")) {
                    return true;
                }
                parser.nextToken();
                parser.skipChildren();
            }
            return false;
        } catch (IOException e) {
            // Parsing it in full reports the position.
            return false;
        }
    }

    public static Har read(RequestSource source) {
        List<Skipped> skipped = new ArrayList<>();
        JsonNode log = DocumentTrees.json(source, "Export the HAR file again.", skipped::add)
                .path("log");
        if (!log.path("entries").isArray()) {
            throw new InputException(source.file() + " is JSON but not a HAR file: it has no list log.entries."
                    + " Export it as HAR, or give a list with one [METHOD] URL or /path a line.");
        }
        boolean saved = log.has(EXTENSION);
        int format = log.path(EXTENSION).path("format").asInt();
        if (saved && (format < 1 || format > FORMAT)) {
            throw new InputException(source.file() + " has format " + format + " in log." + EXTENSION
                    + ", and this Sonde reads format " + FORMAT + ". Use the version of Sonde that saved it.");
        }
        List<Entry> entries = new ArrayList<>();
        boolean byChrome = log.path("creator").path("name").asText("").equals("WebInspector");
        int number = 0;
        for (JsonNode entry : log.path("entries")) {
            number++;
            try {
                entries.add(new Entry(request(entry, saved, byChrome), entry));
            } catch (InputException e) {
                skipped.add(new Skipped(source.file() + ", entry " + number, String.valueOf(e.getMessage())));
            }
        }
        return new Har(saved, entries, skipped);
    }

    private static Request request(JsonNode entry, boolean saved, boolean byChrome) {
        JsonNode json = entry.path("request");
        String method = json.path("method").asText("").strip().toUpperCase(Locale.ROOT);
        if (!Header.NAME.matcher(method).matches()) {
            throw new InputException("it has no request method");
        }
        if (method.equals("CONNECT")) {
            throw new InputException("CONNECT opens a proxy's tunnel and is no request to the application");
        }
        Url url = Url.parse(json.path("url").asText("").strip())
                .orElseThrow(() -> new InputException("its URL is missing, or not http or https"));
        List<Header> headers = headers(json);
        if (!saved && method.equals("GET")) {

            headers.removeIf(Header::isCacheCondition);
        }
        Body body = body(json, headers, byChrome);
        for (Header header : headers) {
            // A saved input is sent as it was when it was measured.
            if (header.isReplayable() && !(saved ? header.hasLegalValue() : header.isSendable())) {
                throw new InputException(header.fault());
            }
        }
        Set<String> placeholders = new HashSet<>();
        if (saved) {
            entry.path(EXTENSION).path("placeholders").forEach(name -> placeholders.add(name.asText()));
        }
        // A browser and its server only agreed on HTTP/2, and the server of a test may not speak it.
        String version = json.path("httpVersion").asText("");
        boolean http2 = version.equalsIgnoreCase("h2c") || (saved && version.equals("HTTP/2.0"));
        Request request = new Request(method, url.toString(), headers, body, placeholders).withHttp2(http2);
        boolean grown = saved && entry.path(EXTENSION).path("grown").asBoolean();
        return grown ? request.withSecrets(KnownSecrets.NONE.asGrown()) : request;
    }

    private static List<Header> headers(JsonNode request) {
        List<Header> headers = new ArrayList<>(pairs(request.path("headers")));
        List<Header> cookies = pairs(request.path("cookies"));
        if (!cookies.isEmpty() && headers.stream().noneMatch(header -> header.is("Cookie"))) {
            headers.add(new Header(
                    "Cookie",
                    cookies.stream().map(c -> c.name() + "=" + c.value()).collect(joining("; "))));
        }
        return headers;
    }

    private static List<Header> pairs(JsonNode list) {
        return list.valueStream()
                .map(pair -> new Header(
                        pair.path("name").asText(""), pair.path("value").asText("")))
                .toList();
    }

    /** Adds the body's type to the headers where only postData names it. */
    private static Body body(JsonNode request, List<Header> headers, boolean byChrome) {
        JsonNode data = request.path("postData");
        String text = data.path("text").asText("");
        if (text.isEmpty() && data.path("params").isEmpty()) {
            return Body.EMPTY;
        }
        String type = headers.stream()
                .filter(header -> header.is("Content-Type"))
                .map(Header::value)
                .findFirst()
                .orElse(data.path("mimeType").asText(""));
        Body body;
        if (!text.isEmpty()) {
            body = decode(text, request);
        } else if (type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            Matcher named = BOUNDARY.matcher(type);
            boolean found = named.find();
            String boundary = found ? named.group(1) : Multipart.BOUNDARY;
            if (!found) {
                type += "; boundary=" + boundary;
                headers.removeIf(header -> header.is("Content-Type"));
            }
            body = multipart(data.path("params"), boundary);
        } else {
            type = type.isEmpty() ? RequestDraft.FORM : type;
            body = Body.of(new HarForm(pairs(data.path("params")), sentBytes(request), byChrome).body());
        }
        if (!type.isEmpty() && headers.stream().noneMatch(header -> header.is("Content-Type"))) {
            headers.add(new Header("Content-Type", type));
        }
        return body;
    }

    private static long sentBytes(JsonNode request) {
        return pairs(request.path("headers")).stream()
                .filter(header -> header.is("Content-Length") && header.value().matches("\\d{1,18}"))
                .map(header -> Long.valueOf(header.value()))
                .findFirst()
                .orElse(request.path("bodySize").asLong(-1));
    }

    private static Body decode(String text, JsonNode request) {
        JsonNode data = request.path("postData");
        if (data.path("encoding").asText(data.path("_encoding").asText("")).equalsIgnoreCase("base64")) {
            try {
                return Body.of(Base64.getDecoder().decode(text.replaceAll("\\s", "")));
            } catch (IllegalArgumentException e) {
                throw new InputException("its body is marked as base64 but is not", e);
            }
        }
        // Firefox writes an upload with one character for each byte, which shows in the recorded length.
        boolean octets = pairs(request.path("headers")).stream()
                .anyMatch(
                        header -> header.is("Content-Length") && header.value().equals(String.valueOf(text.length())));
        return octets && ISO_8859_1.newEncoder().canEncode(text) ? Body.of(text.getBytes(ISO_8859_1)) : Body.of(text);
    }

    private static Body multipart(JsonNode params, String boundary) {
        Multipart form = new Multipart(boundary);
        for (JsonNode param : params) {
            String name = param.path("name").asText("");
            String type = param.path("contentType").asText("");
            byte[] value = param.path("value").asText("").getBytes(UTF_8);
            if (param.hasNonNull("fileName")) {
                form.file(name, param.path("fileName").asText(), type, value);
            } else {
                form.field(name, type, value);
            }
        }
        return form.body();
    }
}
