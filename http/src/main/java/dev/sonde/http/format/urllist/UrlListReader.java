package dev.sonde.http.format.urllist;

import dev.sonde.common.InputException;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.BodySyntax;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a list of URLs, one a line, with the headers and bodies of the {@code .http} files that IDEs use. */
public final class UrlListReader {
    static final String NO_VARIABLES =
            "{{variables}} are not filled: write the value, or ${NAME} for an environment variable";

    private static final Pattern PADDING = Pattern.compile("^[\\h\\u200B]++|(?<!\\h)\\h++$");
    private static final Pattern HEADER = Pattern.compile("(?s)(:?" + Header.NAME + ")\\h*:(?!//|\\d+/)\\h*(.*)");
    private static final Pattern BODY_START = Pattern.compile("$|[{\\[<]|[\\w.%-]++=");
    private static final Pattern BODY_FILE = Pattern.compile("<\\h+(\\S.*)");

    private final Path file;
    private final List<String> lines;
    private final List<String> trimmed;
    private final RequestCollector collector;
    private final int lastSeparator;
    private int next;

    private UrlListReader(RequestSource source) {
        file = source.file();
        collector = new RequestCollector(file);
        lines = source.text().lines().toList();
        trimmed = ExtraColumns.without(
                lines.stream().map(line -> PADDING.matcher(line).replaceAll("")).toList(), collector);
        lastSeparator =
                IntStream.range(0, lines.size()).filter(this::isSeparator).max().orElse(-1);
    }

    public static ReadRequests read(RequestSource source) {
        return UrlTable.in(source).map(UrlTable::read).orElseGet(() -> new UrlListReader(source).read());
    }

    private ReadRequests read() {
        while (next < lines.size()) {
            int at = next++;
            String line = trimmed(at);
            if (line.indexOf('\0') >= 0 || line.indexOf('\uFFFD') >= 0) {
                throw notUtf8(at);
            }
            if (!line.isEmpty() && !RequestLine.isComment(line)) {
                RequestLine.parse(line)
                        .ifPresentOrElse(
                                start -> readRest(start, at),
                                () -> skip(at, "not a request: expected [METHOD] and an http(s) URL or a /path"));
            }
        }
        return collector.as(Format.URL_LIST);
    }

    private void readRest(Request start, int at) {
        StringBuilder url = new StringBuilder(start.url());
        boolean http2 = start.http2();
        while (next < lines.size()
                && (trimmed(next).startsWith("?") || trimmed(next).startsWith("&"))) {
            http2 |= RequestLine.PRIOR_KNOWLEDGE.matcher(trimmed(next)).find();
            url.append(RequestLine.withoutEnding(trimmed(next++)));
        }
        Request head = new Request(start.method(), url.toString(), readHeaders(), Body.EMPTY).withHttp2(http2);
        // In a plain list, what follows a GET, or directly follows a bare POST, is the next request or junk.
        boolean mayHaveBody = head.header("Content-Type").isPresent()
                || (head.isWrite()
                        && next < lines.size()
                        && BODY_START.matcher(trimmed(next)).lookingAt());
        List<String> bodyLines = mayHaveBody ? readBodyLines(head) : List.of();
        Matcher bodyFile = BODY_FILE.matcher(bodyLines.size() == 1 ? bodyLines.get(0) : "");
        if (start.parsedUrl().path().contains("{{")) {
            skip(at, NO_VARIABLES);
        } else if (bodyFile.matches()) {
            // A file's bytes are sent as they are, so only the head declares placeholders.
            readBodyFile(bodyFile.group(1).strip(), at)
                    .ifPresent(body -> collector.add(
                            ":" + (at + 1), () -> Placeholders.declared(head).withBody(body)));
        } else {
            Body body = Body.of(join(bodyLines, head));
            collector.add(":" + (at + 1), () -> Placeholders.declared(head.withBody(body)));
        }
    }

    private List<Header> readHeaders() {
        List<Header> headers = new ArrayList<>();
        for (; next < lines.size() && !isSeparator(next); next++) {
            String line = trimmed(next);
            if (RequestLine.isComment(line)) {
                continue;
            }
            Matcher matcher = HEADER.matcher(line);
            if (!matcher.matches() || RequestLine.parse(line).isPresent()) {
                break;
            }
            Header header = new Header(matcher.group(1), matcher.group(2));
            if (header.isSendable()) {
                headers.add(header);
            } else {
                skip(next, header.fault());
            }
        }
        return headers;
    }

    /** A body ends at ###, or at a line that can only be the next request. */
    private List<String> readBodyLines(Request head) {
        boolean typed = head.header("Content-Type").isPresent();
        List<String> body = new ArrayList<>();
        int kept = 0;
        for (; next < lines.size() && !isSeparator(next); next++) {
            String line = trimmed(next);
            boolean afterGap = kept < body.size() || body.isEmpty();
            boolean mayStartRequest = RequestLine.startsWithMethod(line) || (body.isEmpty() ? !typed : afterGap);
            if (mayStartRequest && RequestLine.parse(line).isPresent() && !(typed && separatorFollows(head))) {
                break;
            }
            if (line.indexOf('\uFFFD') >= 0) {
                throw notUtf8(next);
            }
            boolean filler =
                    line.isEmpty() || (afterGap && RequestLine.isComment(line) && !(typed && isFreeText(head)));
            if (!filler || !body.isEmpty()) {
                body.add(lines.get(next));
            }
            if (!filler) {
                kept = body.size();
            }
        }
        return body.subList(0, kept);
    }

    /** Free text may hold lines that look like requests; where ### comes later in the file, that is what ends it. */
    private boolean separatorFollows(Request head) {
        return isFreeText(head) && lastSeparator > next;
    }

    private static boolean isFreeText(Request head) {
        BodySyntax syntax = BodySyntax.of(head);
        return syntax == BodySyntax.OTHER || syntax == BodySyntax.MULTIPART;
    }

    private static String join(List<String> lines, Request head) {
        return switch (BodySyntax.of(head)) {
            case MULTIPART -> lines.isEmpty() ? "" : String.join("\r\n", lines) + "\r\n";
            case FORM -> String.join("", lines.stream().map(String::strip).toList());
            case JSON, XML, PROTOBUF, OTHER -> String.join("\n", lines).stripTrailing();
        };
    }

    private Optional<Body> readBodyFile(String name, int at) {
        try (InputStream in = Files.newInputStream(file.resolveSibling(name))) {
            return Optional.of(Body.of(RequestSource.bounded(in, file.resolveSibling(name))));
        } catch (IOException | InvalidPathException e) {
            skip(at, "its body file " + name + " cannot be read; the path is relative to the list");
            return Optional.empty();
        }
    }

    private boolean isSeparator(int index) {
        return trimmed(index).startsWith("###");
    }

    private String trimmed(int index) {
        return trimmed.get(index);
    }

    private InputException notUtf8(int index) {
        return new InputException(file + ":" + (index + 1) + " is not UTF-8 text. Save the file as UTF-8.");
    }

    private void skip(int index, String why) {
        collector.skip(":" + (index + 1), why);
    }
}
