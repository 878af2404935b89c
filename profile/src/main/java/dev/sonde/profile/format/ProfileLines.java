package dev.sonde.profile.format;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Texts;
import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Stack;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a text profile. Unlike BufferedReader it limits their length, and it counts the lines that were not
 * understood.
 */
final class ProfileLines {
    static final int MAX_LENGTH = 1 << 23;

    private static final int PREVIEW_LINES = 20;
    private static final int PREVIEW_CHARS = 1 << 20;
    private static final int MAX_EXCESS_JUNK = 1000;
    private static final int MAX_TITLE_LINES = 5;
    private static final int MAX_CACHED_CHARS = 1 << 24;
    private static final int CHARS_PER_ENTRY = 128;

    private final Path file;
    private final Reader in;
    private final char[] buffer = new char[1 << 16];
    private final Deque<String> ahead = new ArrayDeque<>();
    private int index;
    private int filled;
    private boolean afterReturn;
    private long linesRead;
    private long understood;
    private long skipped;
    private long firstSkipped;

    ProfileLines(Path file, InputStream content) throws IOException {
        this.file = file;
        this.in = Texts.reader(content);
    }

    /** Remembers what pieces of lines were parsed into, up to a few megabytes of them. */
    static <T> BoundedCache<String, T> cached(Function<String, T> parser) {
        return new BoundedCache<>(
                new HashMap<>(), parser, (text, parsed) -> text.length() + CHARS_PER_ENTRY, MAX_CACHED_CHARS);
    }

    /** The first lines, reaching some way past blank ones and comments. They are still to come from {@link #next}. */
    List<String> preview() throws IOException {
        int withContent = 0;
        for (long chars = 0; withContent < PREVIEW_LINES && chars < PREVIEW_CHARS; ) {
            String line = read();
            if (line == null) {
                break;
            }
            ahead.add(line);
            chars += line.length() + 1;
            withContent += line.isBlank() || line.startsWith("#") ? 0 : 1;
        }
        return List.copyOf(ahead);
    }

    @Nullable
    String next() throws IOException {
        return ahead.isEmpty() ? read() : ahead.remove();
    }

    private @Nullable String read() throws IOException {
        StringBuilder line = new StringBuilder();
        while (index < filled || refill()) {
            if (afterReturn && buffer[index] == '\n') {
                index++;
            }
            afterReturn = false;
            int start = index;
            while (index < filled && buffer[index] != '\n' && buffer[index] != '\r') {
                index++;
            }
            line.append(buffer, start, index - start);
            if (line.length() > MAX_LENGTH) {
                throw problem(
                        linesRead + 1,
                        "it is longer than the limit of " + MAX_LENGTH + " characters. Check that"
                                + " this is a profile.");
            }
            if (index < filled) {
                afterReturn = buffer[index++] == '\r';
                return finish(line);
            }
        }
        return line.isEmpty() ? null : finish(line);
    }

    private boolean refill() throws IOException {
        index = 0;
        filled = in.read(buffer);
        return filled > 0;
    }

    private String finish(StringBuilder line) {
        linesRead++;
        return line.toString();
    }

    private long number() {
        return linesRead - ahead.size();
    }

    void understood() {
        understood++;
    }

    /** Notes that the current line is not part of the format. */
    void skip(String line) {
        String text = line.strip();
        if (understood + skipped == 0
                && (text.startsWith("{") || text.startsWith("<") || text.matches("(?s)\\[([{\"].*)?"))) {
            throw Profiles.unknownFormat(file, text.startsWith("<") ? "is HTML or XML" : "is JSON");
        }
        if (skipped++ == 0) {
            firstSkipped = number();
        }
        if (skipped > understood + MAX_EXCESS_JUNK) {
            throw mostlyJunk();
        }
    }

    /** The warnings about a file that has been read to its end. Refuses one that was mostly junk. */
    List<String> finishWithWarnings() {
        if (understood + skipped == 0) {
            throw Profiles.unknownFormat(
                    file, linesRead == 0 ? "is empty" : "is empty but for blank lines and comments");
        }
        if (understood == 0 || skipped > understood + MAX_TITLE_LINES) {
            throw mostlyJunk();
        }
        if (skipped == 0) {
            return List.of();
        }
        return List.of(
                skipped == 1
                        ? "Line " + firstSkipped + " is not part of a sample, and was skipped."
                        : skipped + " lines are not part of a sample, and were skipped. The first is line "
                                + firstSkipped + ".");
    }

    private InputException mostlyJunk() {
        return Profiles.unknownFormat(
                file,
                "is mostly text that is neither a stack with a count nor a sample, from line " + firstSkipped + " on");
    }

    void checkDepth(int frames) {
        if (frames > Stack.MAX_DEPTH) {
            throw problem("the stack is deeper than the limit of " + Stack.MAX_DEPTH + " frames. Shorten it.");
        }
    }

    InputException problem(String causeAndRemedy) {
        return problem(number(), causeAndRemedy);
    }

    private InputException problem(long line, String causeAndRemedy) {
        return new InputException(file + ", line " + line + ": " + causeAndRemedy);
    }
}
