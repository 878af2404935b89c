package dev.sonde.http.format.curl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.InputException;
import dev.sonde.http.format.Multipart;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the options of one curl command ask for. Values have one character for each byte, as {@link ShellScript} gives them. */
final class CurlCall {
    private static final Pattern PART =
            Pattern.compile("(?s)([^=]*+)=([@<]?)(.*?)((?:;(?:type|filename)=[^;]*+){0,2})");
    private static final Pattern PLAUSIBLE_URL = Pattern.compile("(?i)localhost|[^/]*[.:/]");

    private final RequestCollector collector;
    private final List<String> urls = new ArrayList<>();
    private final List<Header> headers = new ArrayList<>();
    private final List<String> removed = new ArrayList<>();
    private final Map<String, String> implied = new LinkedHashMap<>();
    private final List<String> data = new ArrayList<>();
    private final List<String> query = new ArrayList<>();
    private @Nullable Multipart form;
    private String method = "";
    private String impliedMethod = "";
    private String type = RequestDraft.FORM;
    private String user = "";
    private boolean dataInQuery;
    private boolean http2;

    CurlCall(RequestCollector collector) {
        this.collector = collector;
    }

    List<String> urls() {
        return urls;
    }

    /** Takes an option by its long name; false if it is unknown. */
    boolean option(String name, Supplier<String> value) {
        switch (name) {
            // Browsers escape the brackets that curl would expand.
            case "url" -> urls.add(text(value.get()).replaceAll("\\\\([\\[\\]{}])", "$1"));
            case "request" -> method = value.get();
            case "head" -> impliedMethod = "HEAD";
            case "get" -> dataInQuery = true;
            case "http2-prior-knowledge" -> http2 = true;
            case "header" -> header(value.get());
            case "user" -> user = text(value.get());
            case "user-agent" -> implied.put("User-Agent", value.get());
            case "referer" -> implied.put("Referer", value.get());
            case "range" -> implied.put("Range", "bytes=" + value.get());
            case "oauth2-bearer" -> implied.put("Authorization", "Bearer " + value.get());
            case "cookie" -> cookie(value.get());
            case "data", "data-ascii" -> data.add(inlineOrFile(value.get(), "[\r\n]"));
            case "data-binary" -> data.add(inlineOrFile(value.get(), ""));
            case "data-raw" -> data.add(value.get());
            case "data-urlencode" -> data.add(encoded(value.get()));
            case "url-query" -> query.add(encoded(value.get()));
            case "form", "form-string" -> part(value.get(), name.equals("form"));
            case "json" -> {
                data.add(inlineOrFile(value.get(), ""));
                type = "application/json";
                implied.put("Accept", type);
            }
            case "upload-file" -> {
                data.add(file(value.get()));
                impliedMethod = "PUT";
                type = "";
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    Request request(String url) {
        if (!PLAUSIBLE_URL.matcher(url).lookingAt()) {
            throw new InputException("one of its words is neither an option nor a URL; check the quotes");
        }
        boolean hasBody = form != null || (!data.isEmpty() && !dataInQuery);
        String usual = !impliedMethod.isEmpty() ? impliedMethod : hasBody ? "POST" : "GET";
        RequestDraft draft = new RequestDraft(method.isEmpty() ? usual : method, url);
        headers.forEach(header -> draft.addHeader(header.name(), header.value()));
        implied.forEach(draft::defaultHeader);
        if (!user.isEmpty()) {
            draft.basicAuth(user.contains(":") ? user : user + ":");
        }
        query.forEach(draft::addQuery);
        if (form != null) {
            draft.body(form);
        } else if (dataInQuery) {
            draft.addQuery(text(String.join("&", data)));
        } else {
            draft.body(Body.of(String.join("&", data).getBytes(ISO_8859_1)), type);
        }
        removed.forEach(draft::removeHeader);
        return draft.build().withHttp2(http2);
    }

    /** "Name:" removes a header, and "Name;" sends it empty. */
    private void header(String line) {
        int colon = line.indexOf(':', 1);
        if (colon < 0 && line.endsWith(";")) {
            headers.add(new Header(line.substring(0, line.length() - 1), ""));
        } else if (colon < 0) {
            throw new InputException("one of its headers is not written as Name: value");
        } else if (line.substring(colon + 1).isBlank()) {
            removed.add(line.substring(0, colon));
        } else {
            headers.add(new Header(line.substring(0, colon), line.substring(colon + 1)));
        }
    }

    private void cookie(String value) {
        if (value.contains("=") || value.contains(RequestDraft.OPEN)) {
            implied.merge("Cookie", value, (one, other) -> one + "; " + other);
        } else {
            collector.note("Cookie files (-b FILE) are not read: each user keeps the cookies that the server sets.");
        }
    }

    private void part(String field, boolean interpreted) {
        Matcher part = PART.matcher(field);
        if (!part.matches()) {
            throw new InputException("one of its form fields is not written as name=value");
        }
        form = form == null ? new Multipart() : form;
        String name = text(part.group(1));
        // Postman's snippets quote the value once more.
        String value = part.group(3).replaceAll("(?s)^\"(.*)\"$", "$1");
        String partType = attribute(part.group(4), "type").orElse("");
        if (!interpreted) {
            form.field(name, "", field.substring(part.end(1) + 1).getBytes(ISO_8859_1));
        } else if (part.group(2).equals("@")) {
            form.file(
                    name,
                    text(attribute(part.group(4), "filename").orElse(value)),
                    partType,
                    file(value).getBytes(ISO_8859_1));
        } else {
            form.field(name, partType, (part.group(2).isEmpty() ? value : file(value)).getBytes(ISO_8859_1));
        }
    }

    private static Optional<String> attribute(String attributes, String name) {
        Matcher found = Pattern.compile(";" + name + "=([^;]*)").matcher(attributes);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }

    /** Takes content, =content, name=content, @file and name@file. */
    private String encoded(String field) {
        int equals = field.indexOf('=');
        int mark = equals >= 0 ? equals : field.indexOf('@');
        String content = field.substring(mark + 1);
        return (mark > 0 ? field.substring(0, mark) + "=" : "")
                + Url.encode(text(mark == equals ? content : file(content)));
    }

    private String inlineOrFile(String value, String droppedFromFile) {
        return value.startsWith("@") ? file(value.substring(1)).replaceAll(droppedFromFile, "") : value;
    }

    private String file(String name) {
        return new String(collector.attachment(text(name)), ISO_8859_1);
    }

    private static String text(String octets) {
        return new String(octets.getBytes(ISO_8859_1), UTF_8);
    }
}
