package dev.sonde.http.format.accesslog;

import dev.sonde.common.Setting;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RepeatedJsonKeys;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.format.Skipped;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Streams an access log of any length in bounded memory. */
public final class AccessLogReader {
    /** A log with no more requests than this is used whole and in order, as a setup or a replay needs it. */
    private static final int USED_WHOLE = 1_000;

    private static final int LISTED_WHOLE = 10_000;
    private static final int MAX_LINE_CHARS = 1 << 16;
    private static final int MAX_LISTED_JUNK = 100;

    private final Path file;
    private final LogPool pool = new LogPool();
    private final List<Request> first = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private long lines;
    private long requests;
    private long withoutBody;
    private long junk;

    public AccessLogReader(Path file) {
        this.file = file;
    }

    /** Splits lines itself, since {@code readLine} would hold a line of any length. */
    public ReadRequests read(Reader text) throws IOException {
        StringBuilder line = new StringBuilder();
        char[] buffer = new char[1 << 14];
        char previous = 0;
        for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
            for (int i = 0; i < count; i++) {
                char c = buffer[i];
                if (c == '\r' || (c == '\n' && previous != '\r')) {
                    take(line);
                } else if (c != '\n' && line.length() <= MAX_LINE_CHARS) {
                    line.append(c);
                }
                previous = c;
            }
        }
        take(line);
        return reading();
    }

    private void take(StringBuilder line) {
        lines++;
        String text = line.toString().strip();
        if (line.length() > MAX_LINE_CHARS) {
            skip("the line is longer than " + MAX_LINE_CHARS + " characters");
        } else if (!text.isEmpty() && !text.startsWith("#")) {
            LogLine.parse(text, lines, key -> skip(RepeatedJsonKeys.why(key)))
                    .ifPresentOrElse(
                            this::add,
                            () -> skip(
                                    "not a logged request: expected \"METHOD /path HTTP/1.1\" and a status, or JSON with a method and a path"));
        }
        line.setLength(0);
    }

    private void add(LogLine line) {
        if (line.url().target().indexOf('\uFFFD') >= 0) {
            skip("its URL is not UTF-8 text");
            return;
        }
        pool.add(line);
        if (++requests <= LISTED_WHOLE) {
            first.add(line.request());
        }
        if (line.method().equals("POST")
                || line.method().equals("PUT")
                || line.method().equals("PATCH")) {
            withoutBody++;
        }
    }

    private void skip(String why) {
        if (++junk <= MAX_LISTED_JUNK) {
            skipped.add(new Skipped(file + ":" + lines, why));
        }
    }

    private ReadRequests reading() {
        if (junk > MAX_LISTED_JUNK) {
            skipped.add(new Skipped(file.toString(), (junk - MAX_LISTED_JUNK) + " more lines that give no request"));
        }
        List<String> notes = new ArrayList<>();
        List<Request> used = first;
        if (requests > USED_WHOLE) {
            used = pool.finish().stream().map(LogLine::request).distinct().toList();
            notes.add("Its " + requests + " requests become a pool of " + used.size() + " on " + pool.routes()
                    + " routes, with each route's extreme values.");
        }
        if (withoutBody > 0) {
            notes.add("A log has no bodies, so its POST, PUT and PATCH requests (" + withoutBody + ") are sent empty,"
                    + " and only with " + Setting.ALLOW_WRITES
                    + ". Give a HAR file or an OpenAPI description for those routes.");
        }
        List<ReadRequests.Listed> listed = ReadRequests.enabled(requests <= LISTED_WHOLE ? first : used);
        return new ReadRequests(file, Format.ACCESS_LOG, new RequestFile(used, skipped), listed, requests, notes);
    }
}
