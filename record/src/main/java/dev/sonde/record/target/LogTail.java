package dev.sonde.record.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The end of a launched command's log, worded to follow a sentence. */
final class LogTail {
    private static final int MAX_BYTES = 8192;
    private static final int MAX_LINES = 15;

    private LogTail() {}

    static String of(Path log) {
        if (!Files.isRegularFile(log)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - MAX_BYTES));
            List<String> lines = new String(in.readNBytes(MAX_BYTES), UTF_8)
                    .lines()
                    // The JVM's echo of its options says nothing of the failure, and may hold the user's secrets.
                    .filter(line -> !line.isBlank() && !line.startsWith("Picked up JAVA_TOOL_OPTIONS"))
                    .toList();
            if (lines.isEmpty()) {
                return " It wrote nothing to " + log + ".";
            }
            List<String> last = lines.subList(Math.max(0, lines.size() - MAX_LINES), lines.size());
            return " The last lines of " + log + ":\n  " + String.join("\n  ", last);
        } catch (IOException e) {
            return " Its output is in " + log + ".";
        }
    }
}
