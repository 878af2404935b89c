package dev.sonde.cli;

import dev.sonde.profile.Location;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;

/** How a search's text names requests, methods and files. */
final class SearchWords {
    private static final int REQUEST_CHARS = 70;

    private SearchWords() {}

    static String detail(String label, String text) {
        return Printable.line(String.format("   %-10s %s", label, text));
    }

    static String request(String method, String url) {
        String text = method + " " + url.replaceFirst("^\\w+://[^/]*", "");
        return text.length() > REQUEST_CHARS ? text.substring(0, REQUEST_CHARS) + "..." : text;
    }

    static Path near(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return file.startsWith(here) ? here.relativize(file) : file;
    }

    static String located(Location at) {
        return shortName(at.method()) + place(at.file(), at.line());
    }

    static String place(String file, int line) {
        return file.isEmpty() ? "" : " (" + file + (line > 0 ? ":" + line : "") + ")";
    }

    static String shortName(String method) {
        return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1);
    }
}
