package dev.sonde.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Outputs.Kind;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.recording.RecordingReader;
import dev.sonde.record.JournalReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The kinds of file that commands write. Of a general format such as HTML, CSV or JSON, only what has Sonde's own
 * layout is of the kind.
 */
public final class FileKinds {
    /** Holds a whole line of collapsed stacks even if it has 10,000 frames. */
    private static final int HEAD_BYTES = 4 << 20;

    private static final String OWN_JSON = "\\s*\\{\\s*\"format\"\\s*:\\s*\\d+\\s*,\\s*";
    private static final Pattern STACK = Pattern.compile("(?s)\\S.* \\d+(\\.\\d+)?\r?");
    private static final Pattern KEY = Pattern.compile("\"(\\w+)\"\\s*:");
    private static final Set<String> BUDGETS = Set.of("calls", "queries", "httpCalls", "allocatedBytes");

    public static final Kind RECORDING = byHead(
            "a recording",
            head -> RecordingReader.recognises(head.getBytes(ISO_8859_1)) || new JournalReader().recognises(head));
    public static final Kind PAGE = starting("a report of Sonde's", "(?s)<!doctype html>.{0,2000}<title>Sonde</title>");
    public static final Kind SEARCH_RESULT = starting("a search's result", OWN_JSON + "\"kind\"\\s*:\\s*\"search\"");
    public static final Kind WEIGHTS = starting("a file of weights", OWN_JSON + "\"weights\"");
    public static final Kind GRAPHS = starting("a file of flow graphs", OWN_JSON + "\"name\"[^\n]*\"nodes\":\\[");
    public static final Kind TRACE = starting("a trace", "\\s*\\{\\s*\"traceEvents\"");
    public static final Kind CSV = starting(
            "a table of Sonde's",
            "\"method\",\"signature\",\"event\",|\"seconds\"(,\"[^\n]*\\)\")?\r\n|\"[^\n]*\"interpolated\"\r\n");
    public static final Kind COLLAPSED = byHead("a file of collapsed stacks", FileKinds::isCollapsed);
    public static final Kind BASELINE = byHead("a baseline", FileKinds::isBaseline);

    /** The format has no mark, so only reading the file tells. */
    public static final Kind PPROF = new Kind(
            "a pprof profile",
            file -> Profiles.read(file, sample -> {}).format().equals("pprof"));

    private FileKinds() {}

    private static Kind starting(String name, String pattern) {
        return byHead(name, head -> Pattern.compile(pattern).matcher(head).lookingAt());
    }

    private static Kind byHead(String name, Predicate<String> test) {
        return new Kind(name, file -> test.test(head(file)));
    }

    private static String head(Path file) {
        try (InputStream in = Inputs.open(file)) {
            return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lines of logs and notes may end in a number too. They have no semicolon, or a space after it. */
    private static boolean isCollapsed(String head) {
        List<String> lines =
                List.of(head.substring(0, head.lastIndexOf('\n') + 1).split("\n"));
        return lines.stream().allMatch(STACK.asMatchPredicate())
                && !head.contains("; ")
                && (head.contains(";") || lines.stream().allMatch(line -> line.indexOf(' ') == line.lastIndexOf(' ')));
    }

    /** By its keys, so that one that was damaged by hand can be written anew. */
    private static boolean isBaseline(String head) {
        List<String> keys = KEY.matcher(head).results().map(key -> key.group(1)).toList();
        return keys.contains("format")
                && keys.stream().anyMatch(BUDGETS::contains)
                && keys.stream()
                        .allMatch(key -> BUDGETS.contains(key) || key.equals("format") || key.equals("include"));
    }
}
