package dev.sonde.profile.format;

import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lines such as {@code outer;inner 12}. */
final class CollapsedReader {
    private static final double MAX_VALUE = 1e18;
    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern OTHER_NUMBER = Pattern.compile("-\\d[\\d.,]*+|\\d[\\d.]*+,[\\d.,]++");
    private static final Pattern THREAD = Pattern.compile("\\[(?:(.*) )?(tid=\\d++)]");
    private static final Pattern WITH_LINE = Pattern.compile("(.*):(\\d{1,9})");
    private static final int SUFFIX_LENGTH = "_[j]".length();
    private static final Map<String, FrameType> SUFFIXES = Map.of(
            "_[j]", FrameType.COMPILED,
            "_[i]", FrameType.INLINED,
            "_[0]", FrameType.INTERPRETED,
            "_[1]", FrameType.C1,
            "_[k]", FrameType.KERNEL);

    private final ProfileLines lines;
    private final ProfileSink sink;
    private final BoundedCache<String, Frame> frames = ProfileLines.cached(CollapsedReader::frame);

    CollapsedReader(ProfileLines lines, ProfileSink sink) {
        this.lines = lines;
        this.sink = sink;
    }

    ProfileInfo read() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            String text = line.strip();
            if (!text.isEmpty() && !text.equals("#") && !text.startsWith("# ")) {
                readLine(line.stripTrailing());
            }
        }
        return new ProfileInfo(
                "collapsed", 0, 0, List.of(Event.SAMPLES), Map.of(), Map.of(), lines.finishWithWarnings());
    }

    private void readLine(String line) {
        int gap = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t'));
        String number = line.substring(gap + 1);
        if (gap < 0 || !NUMBER.matcher(number).matches()) {
            if (gap > 0
                    && looksLikeStack(line, gap)
                    && OTHER_NUMBER.matcher(number).matches()) {
                throw lines.problem("the count is negative or has a comma. Write it like 1234 or 1.5.");
            }
            lines.skip(line);
            return;
        }
        double value = Double.parseDouble(number);
        if (value > MAX_VALUE) {
            throw lines.problem("the count is above the limit of 10^18. Use a larger unit.");
        }
        lines.understood();
        if (value > 0) {
            emit(line.substring(0, gap), value);
        }
    }

    /** Tells a stack from a title line that happens to end in a number. */
    private static boolean looksLikeStack(String line, int gap) {
        return line.contains(";") || !line.substring(0, gap).strip().contains(" ");
    }

    private void emit(String path, double value) {
        String thread = "";
        List<Frame> stack = new ArrayList<>();
        for (int start = 0; start < path.length(); ) {
            int end = frameEnd(path, start);
            String name = path.substring(start, end).strip();
            Matcher threadFrame = start == 0 ? THREAD.matcher(name) : null;
            if (threadFrame != null && threadFrame.matches()) {
                thread = threadFrame.group(1) == null ? threadFrame.group(2) : threadFrame.group(1);
            } else if (!name.isEmpty()) {
                stack.add(frames.get(name));
                lines.checkDepth(stack.size());
            }
            start = end + 1;
        }
        Collections.reverse(stack);
        long count = Math.max(1, Math.round(value));
        sink.sample(new Sample(Event.SAMPLES, new Stack(stack), thread, "", Sample.NO_TIME, 0, count, value));
    }

    /** The semicolon in {@code Ljava/lang/String;::hashCode} ends no frame. */
    private static int frameEnd(String path, int start) {
        int end = path.indexOf(';', start);
        if (end >= 0 && path.startsWith("L", start) && path.startsWith(";::", end)) {
            end = path.indexOf(';', end + 1);
        }
        return end < 0 ? path.length() : end;
    }

    private static Frame frame(String text) {
        int suffixStart = Math.max(0, text.length() - SUFFIX_LENGTH);
        FrameType marked = suffixStart == 0 ? null : SUFFIXES.get(text.substring(suffixStart));
        String name = marked == null ? text : text.substring(0, suffixStart);
        if (marked == FrameType.KERNEL) {
            return new Frame(Method.ofNative(name), 0, 0, marked);
        }
        Matcher withLine = WITH_LINE.matcher(name);
        boolean hasLine = withLine.matches();
        // async-profiler also marks the allocated class as inlined, and that is no method.
        boolean java = marked != null && marked != FrameType.INLINED;
        Method method = FrameNames.method(hasLine ? withLine.group(1) : name, java);
        if (method.owner().isEmpty()) {
            return new Frame(Method.ofNative(name), 0, 0, marked == null ? FrameType.NATIVE : marked);
        }
        int line = hasLine ? Integer.parseInt(withLine.group(2)) : 0;
        return new Frame(method, line, 0, marked == null ? FrameType.JAVA : marked);
    }
}
