package dev.sonde.report.search;

import dev.sonde.http.request.MaskedRequest;
import dev.sonde.profile.Location;
import dev.sonde.report.text.CodeNames;
import java.nio.file.Path;

/** How a search's text names requests, methods and files. */
final class SearchWords {
    private static final int REQUEST_CHARS = 70;

    private SearchWords() {}

    static String detail(String label, String text) {
        return String.format("   %-10s %s", label, text);
    }

    static String request(MaskedRequest request) {
        String text = request.method() + " " + request.url().replaceFirst("^\\w+://[^/]*", "");
        return text.length() > REQUEST_CHARS ? text.substring(0, REQUEST_CHARS) + "..." : text;
    }

    /** The file's path from the working folder, if it is beneath that. */
    static String near(String file) {
        String here = Path.of("").toAbsolutePath().toString().replaceFirst("/?$", "/");
        return file.startsWith(here) ? file.substring(here.length()) : file;
    }

    static String located(Location at) {
        return CodeNames.shortName(at.method()) + CodeNames.place(at.file(), at.line());
    }
}
