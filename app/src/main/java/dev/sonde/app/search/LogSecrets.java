package dev.sonde.app.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.io.Outputs;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.Url;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes the secrets that a search sent out of the server's log, which lies in a folder that people share. Only known
 * values are sought: a log may have gigabytes, and its class names and ids must stay readable.
 */
final class LogSecrets {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Set<String> values = new HashSet<>();

    /** Adds the secrets that the requests hold, and those that {@code environment} puts into them. */
    void add(Collection<Request> requests, Map<String, String> environment) {
        for (Request request : requests) {
            addValues(Secrets.of(request).values());
            // With --login, each user may have an account of its own, as NAME_1 and NAME_2.
            request.placeholders()
                    .forEach(name -> addValues(environment.keySet().stream()
                            .filter(key -> key.startsWith(name)
                                    && key.substring(name.length()).matches("(_\\d+)?"))
                            .map(key -> environment.getOrDefault(key, ""))
                            .toList()));
        }
    }

    /** A server may log a value as a URL has it, or one cookie of several. */
    void addValues(Collection<String> secrets) {
        secrets.stream()
                .flatMap(secret -> Stream.concat(
                        Stream.of(secret, Url.encode(secret)),
                        Stream.of(secret.split(";", -1)).map(cookie -> cookie.substring(cookie.indexOf('=') + 1))))
                .filter(value -> value.length() >= KnownSecrets.MIN_SOUGHT_CHARS)
                .forEach(value -> values.add(new String(value.getBytes(UTF_8), ISO_8859_1)));
    }

    /** Puts stars in their place, and keeps every other byte. */
    void hideIn(Path log) {
        if (values.isEmpty() || !Files.isRegularFile(log)) {
            return;
        }
        Outputs.replace(log, out -> {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(log))) {
                for (String lines = nextLines(in); !lines.isEmpty(); lines = nextLines(in)) {
                    out.write(hiddenBytes(lines));
                }
            }
        });
    }

    /** The same for a message that quotes the log. */
    String hideIn(String text) {
        return new String(hiddenBytes(new String(text.getBytes(UTF_8), ISO_8859_1)), UTF_8);
    }

    /** Takes one character for each byte. Longer values go first, since one may hold another. */
    private byte[] hiddenBytes(String bytes) {
        String hidden = bytes;
        for (String value : values.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            hidden = hidden.replace(value, "***");
        }
        return hidden.getBytes(ISO_8859_1);
    }

    /** A chunk and the rest of its last line, so that no value is cut in two. */
    private static String nextLines(InputStream in) throws IOException {
        StringBuilder lines = new StringBuilder(new String(in.readNBytes(CHUNK_BYTES), ISO_8859_1));
        for (int next = in.read(); next >= 0; next = in.read()) {
            lines.append((char) next);
            if (next == '\n' || lines.length() > 16 * CHUNK_BYTES) {
                break;
            }
        }
        return lines.toString();
    }
}
