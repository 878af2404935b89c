package dev.sonde.record.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sonde.wire.JvmFlags;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A launched command's output. With a filter, the command writes into the launch's private folder, and the log and all
 * messages get only filtered text. The log is written at the end, since a server may print a token before its client
 * has learned it. Texts here have one character for each byte.
 */
final class CommandLog {
    /** How much of its end a filtered log keeps. /tmp may be memory, and filtering takes seconds for this much. */
    private static final int KEPT_BYTES = 16 << 20;

    /** A message is made of more than it shows, so that the filter sees whole lines and keys. */
    private static final int TAIL_READ_BYTES = 1 << 18;

    private static final int TAIL_BYTES = 8192;
    private static final int TAIL_LINES = 15;

    /** The JVM's echo of its options, which may hold the user's secrets. */
    private static final Pattern OPTIONS = Pattern.compile("(Picked up \\w+_OPTIONS: )(.*)");

    private final Path file;
    private final Path raw;
    private final @Nullable LogFilter filter;

    /** The end of what the raw file held when it was last emptied. */
    private String earlier = "";

    private boolean closed;

    CommandLog(Path file, @Nullable LogFilter filter, PrivateFolder folder) {
        this.file = file;
        this.filter = filter;
        raw = filter == null ? file : folder.path().resolve("output");
    }

    /** Empties the log, and returns where the command is to write. */
    Redirect open() throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolve("..").normalize());
        Files.writeString(file, "");
        if (filter != null) {
            Files.createFile(raw);
            trimEverySecond();
        }
        return Redirect.appendTo(raw.toFile());
    }

    /** What the command writes between the reading and the emptying is lost. */
    private synchronized void trimEverySecond() {
        try (FileChannel channel = FileChannel.open(raw, WRITE)) {
            if (!closed && channel.size() > KEPT_BYTES) {
                String end = end(KEPT_BYTES);
                channel.truncate(0);
                earlier = end.substring(0, end.lastIndexOf('\n') + 1);
            }
        } catch (IOException gone) {
            // The launch has ended, and its folder with it.
            return;
        }
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(this::trimEverySecond);
    }

    /** The last bytes. A line that is cut goes as a whole, since no filter would know the rest of a secret. */
    private String end(int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(raw)) {
            long skipped = Math.max(0, Files.size(raw) - bytes);
            in.skipNBytes(skipped);
            String last = new String(in.readNBytes(bytes), ISO_8859_1);
            if (skipped == 0 && earlier.isEmpty()) {
                return last;
            }
            String before = earlier.substring(Math.max(0, earlier.length() - (bytes - last.length())));
            return "[earlier output is left out]\n" + afterFirstLine(before) + afterFirstLine(last);
        }
    }

    private static String afterFirstLine(String text) {
        return text.indexOf('\n') < 0 ? "" : text.substring(text.indexOf('\n') + 1);
    }

    private String filtered(int bytes) throws IOException {
        String text = OPTIONS.matcher(end(bytes))
                .replaceAll(echo -> "$1" + Matcher.quoteReplacement(JvmFlags.maskedLine(echo.group(2))));
        return filter == null ? text : filter.hide().apply(text);
    }

    /** The last lines, worded to follow a sentence. */
    synchronized String tail() {
        if (!Files.isRegularFile(raw)) {
            return "";
        }
        try {
            String text = filtered(TAIL_READ_BYTES);
            byte[] shown =
                    text.substring(Math.max(0, text.length() - TAIL_BYTES)).getBytes(ISO_8859_1);
            List<String> lines = new String(shown, UTF_8)
                    .lines()
                    // The JVM's echo of its options says nothing of the failure.
                    .filter(line -> !line.isBlank() && !line.startsWith("Picked up JAVA_TOOL_OPTIONS"))
                    .toList();
            if (lines.isEmpty()) {
                return " It wrote nothing to " + file + ".";
            }
            List<String> last = lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size());
            return " The last lines of " + file + ":\n  " + String.join("\n  ", last);
        } catch (IOException e) {
            return " Its output is in " + file + ".";
        }
    }

    /** Writes a filtered log. Call it once the command has ended. */
    synchronized void close() {
        closed = true;
        if (filter != null) {
            try {
                Files.write(file, filtered(KEPT_BYTES).getBytes(ISO_8859_1));
            } catch (IOException e) {
                filter.warnings().accept("The target's output could not be written to " + file + " (" + e + ").");
            }
        }
    }
}
