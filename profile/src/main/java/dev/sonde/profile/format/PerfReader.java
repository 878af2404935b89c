package dev.sonde.profile.format;

import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the output of {@code perf script}: for each sample a header, then its frames, innermost first. */
final class PerfReader {
    private static final int MAX_EVENTS = 1024;
    private static final Set<String> CPU_CLOCKS = Set.of("cpu-clock", "task-clock");
    private static final Pattern COMMENT = Pattern.compile("# ([a-z ]{1,20}) : (.*)");
    private static final Pattern FREQUENCY = Pattern.compile(" (?:-F ?|--freq[= ])([1-9]\\d{0,8})\\b");

    private final ProfileLines lines;
    private final ProfileSink sink;
    private final BoundedCache<String, List<Frame>> parsedFrames = ProfileLines.cached(PerfFrames::parse);
    private final Set<Event> events = new LinkedHashSet<>();
    private final Map<String, String> environment = new TreeMap<>();
    private final List<Frame> frames = new ArrayList<>();
    private @Nullable PerfHeader current;

    /** From the command line in the comments, for versions of perf that print no period; 0 if unknown. */
    private double clockPeriodNanos;

    private long firstClockNanos = Sample.NO_TIME;
    private long durationNanos;

    PerfReader(ProfileLines lines, ProfileSink sink) {
        this.lines = lines;
        this.sink = sink;
    }

    ProfileInfo read() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.startsWith("#")) {
                readComment(line);
            } else if (!line.isBlank()) {
                readLine(line);
            }
        }
        finishSample();
        List<Event> cpuFirst = events.stream()
                .sorted(Comparator.comparing(event -> !event.equals(Event.CPU)))
                .toList();
        return new ProfileInfo("perf", 0, durationNanos, cpuFirst, environment, Map.of(), lines.finishWithWarnings());
    }

    private void readComment(String line) {
        Matcher comment = COMMENT.matcher(line.strip());
        if (!comment.matches()) {
            return;
        }
        String value = comment.group(2);
        switch (comment.group(1)) {
            case "os release" -> environment.put(ProfileInfo.OS, "Linux " + value);
            case "cpudesc" -> environment.put(ProfileInfo.CPU_MODEL, value);
            case "nrcpus online" -> environment.put(ProfileInfo.PROCESSORS, value);
            case "cmdline" -> {
                finishSample();
                Matcher frequency = FREQUENCY.matcher(value.split(" -- ", 2)[0]);
                clockPeriodNanos = frequency.find() ? 1e9 / Integer.parseInt(frequency.group(1)) : 0;
            }
            default -> {}
        }
    }

    /**
     * The line is tried as a header first, since a thread's name, such as {@code dd}, may look like a frame's address.
     */
    private void readLine(String line) {
        PerfHeader header = line.startsWith("\t") ? null : PerfHeader.parse(line);
        if (header != null) {
            finishSample();
            current = header;
            lines.understood();
            return;
        }
        boolean indented = Character.isWhitespace(line.charAt(0));
        List<Frame> more = current != null && (indented || line.endsWith(")")) ? parsedFrames.get(line) : List.of();
        if (more.isEmpty()) {
            lines.skip(line);
            return;
        }
        frames.addAll(more);
        lines.checkDepth(frames.size());
        lines.understood();
    }

    private void finishSample() {
        PerfHeader header = current;
        if (header == null) {
            return;
        }
        boolean clock = CPU_CLOCKS.contains(header.event());
        double period = header.period() == 0 && clock ? clockPeriodNanos : (double) header.period();
        Event event = clock && period > 0 ? Event.CPU : counted(header.event());
        if (events.add(event) && events.size() > MAX_EVENTS) {
            throw lines.problem("there are more than the limit of " + MAX_EVENTS + " events. Record fewer.");
        }
        Stack stack = new Stack(frames.isEmpty() ? parsedFrames.get(header.rest()) : frames);
        lines.checkDepth(stack.frames().size());
        sink.sample(new Sample(event, stack, header.thread(), "", time(header), 0, 1, period > 0 ? period : 1));
        frames.clear();
        current = null;
    }

    private static Event counted(String name) {
        return name.isEmpty() ? Event.SAMPLES : new Event(name, Event.SAMPLES.unit());
    }

    private long time(PerfHeader header) {
        if (header.clockNanos() < 0) {
            return Sample.NO_TIME;
        }
        if (firstClockNanos == Sample.NO_TIME) {
            firstClockNanos = header.clockNanos();
        }
        long timeNanos = Math.max(0, header.clockNanos() - firstClockNanos);
        durationNanos = Math.max(durationNanos, timeNanos);
        return timeNanos;
    }
}
