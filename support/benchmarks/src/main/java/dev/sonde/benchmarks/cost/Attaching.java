package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.benchmarks.measure.ResidentSet;
import dev.sonde.profile.Event;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Runs {@code record --pid} against a warm JVM whose clients never pause. */
final class Attaching {
    static final String FIRST_SAMPLE = "Seconds to the first sample";
    private static final String START = "Seconds until all probes were in place";
    private static final String FIRST_REQUEST = "Seconds by which requests were counted";
    static final String LONGEST_PAUSE = "Longest pause, ms";
    private static final String ALL_PAUSES = "All pauses, ms";
    private static final String PAUSE_BEFORE = "Longest pause before, ms";
    private static final String SLOWEST = "Slowest request, ms";
    private static final String SLOWEST_BEFORE = "Slowest request before, ms";
    private static final String ADDED_MEMORY = "Added resident MB";
    private static final String TOOL_CPU = "Tool's CPU seconds";
    private static final String TOOL_MEMORY = "Tool's resident MB";
    static final List<String> FIGURES = List.of(
            FIRST_SAMPLE,
            START,
            FIRST_REQUEST,
            LONGEST_PAUSE,
            PAUSE_BEFORE,
            ALL_PAUSES,
            SLOWEST,
            SLOWEST_BEFORE,
            ADDED_MEMORY,
            TOOL_CPU,
            TOOL_MEMORY);

    /** The time of a safepoint's end, and its length with the wait for threads to reach it. */
    private static final Pattern SAFEPOINT = Pattern.compile("\\[(\\d+)ms\\] Safepoint .* Total: (\\d+) ns");

    /** Long enough for the classes that are changed only once samples have shown them to be hot. */
    private static final int RECORDING_MILLIS = 10_000;

    private static final int CONTROL_MILLIS = 3000;

    private Attaching() {}

    /** Pauses count from the launch of the tool to its exit, and so include the removal of its probes. */
    static Cost measure(Side side) throws Exception {
        HostCommand command = side.command;
        for (int turn = 0; turn < command.setup().scaled(command.workload().warmUpTurns); turn++) {
            side.turn();
        }
        side.endWindow();
        Map<String, Double> figures = new HashMap<>();
        long controlMillis = System.currentTimeMillis();
        while (System.currentTimeMillis() - controlMillis < command.setup().scaled(CONTROL_MILLIS)) {
            side.turn();
        }
        figures.put(SLOWEST_BEFORE, (double) side.load().takeLatencyNanos().getMaxValue() / 1e6);

        long sentBefore = side.load().sent();
        long bytesBefore = ResidentSet.bytesOf(side.pid());
        long launchMillis = System.currentTimeMillis();
        List<String> record =
                command.record("--duration", command.setup().scaled(RECORDING_MILLIS) + "ms", "--pid", side.pid());
        // For each turn: when it ended, and how many requests had been sent by then.
        NavigableMap<Long, Long> sentByMillis = new TreeMap<>(Map.of(0L, sentBefore));
        try (ChildProcess tool = ChildProcess.start(record, command.file(".tool"))) {
            while (tool.isAlive()) {
                side.turn();
                sentByMillis.put(System.currentTimeMillis(), side.load().sent());
                figures.merge(ADDED_MEMORY, (double) (ResidentSet.bytesOf(side.pid()) - bytesBefore) / 1e6, Math::max);
                readTool(tool.pid(), figures);
            }
            if (tool.awaitExit() != 0) {
                throw new IOException("record --pid failed: " + tool.log());
            }
        }
        long exitMillis = System.currentTimeMillis();
        figures.put(SLOWEST, (double) side.load().takeLatencyNanos().getMaxValue() / 1e6);
        side.close();

        String log = Files.readString(command.file(".safepoints"));
        if (!SAFEPOINT.matcher(log).find()) {
            throw new IOException("No safepoint could be read from " + command.file(".safepoints") + ".");
        }
        DoubleSummaryStatistics pauses = pauseMillis(log, launchMillis, exitMillis);
        figures.put(LONGEST_PAUSE, Math.max(0, pauses.getMax()));
        figures.put(ALL_PAUSES, pauses.getSum());
        figures.put(
                PAUSE_BEFORE,
                Math.max(0, pauseMillis(log, controlMillis, launchMillis).getMax()));

        Contents contents = new Contents(false);
        ProfileInfo info = Profiles.read(command.file(".sonde"), contents);
        double originMillis = (double) info.startEpochNanos() / 1e6;
        Contents early = new Contents(true);
        double earlyMillis =
                (double) Profiles.read(command.file(".sonde"), early).startEpochNanos() / 1e6;
        double firstMillis =
                Math.min(earlyMillis + early.firstSampleNanos / 1e6, originMillis + contents.firstSampleNanos / 1e6);
        figures.put(FIRST_SAMPLE, (firstMillis - (double) launchMillis) / 1e3);
        figures.put(START, (originMillis - (double) launchMillis) / 1e3);
        figures.put(FIRST_REQUEST, (originMillis + contents.firstStretchEndNanos / 1e6 - (double) launchMillis) / 1e3);
        // Once hooks count, they must count all. The first stretch with requests may have had them for only a part.
        long from = (long) (originMillis + contents.firstStretchEndNanos / 1e6);
        long until = (long) (originMillis + (double) info.durationNanos() / 1e6);
        Map.Entry<Long, Long> first = sentByMillis.ceilingEntry(from);
        long least =
                first == null ? 1 : Math.max(1, sentByMillis.floorEntry(until).getValue() - first.getValue());
        Evidence.Expected expected = new Evidence.Expected(least, side.load().sent() - sentBefore, 0, true, false);
        return side.cost(
                Double.NaN,
                Evidence.of(
                        expected,
                        contents.requests,
                        contents.sampledNanos,
                        info.events().contains(Event.SQL),
                        0),
                figures);
    }

    private static void readTool(long pid, Map<String, Double> figures) {
        try {
            figures.put(TOOL_CPU, (double) CpuReading.nanosOf(pid) / 1e9);
            figures.merge(TOOL_MEMORY, (double) ResidentSet.bytesOf(pid) / 1e6, Math::max);
        } catch (IOException | NoSuchElementException ended) {
            // The readings of the turn before stand.
        }
    }

    private static DoubleSummaryStatistics pauseMillis(String log, long fromMillis, long untilMillis) {
        return SAFEPOINT
                .matcher(log)
                .results()
                .filter(line ->
                        Long.parseLong(line.group(1)) > fromMillis && Long.parseLong(line.group(1)) <= untilMillis)
                .mapToDouble(line -> Double.parseDouble(line.group(2)) / 1e6)
                .summaryStatistics();
    }

    /** Times are from the start of the recording, and infinite where it holds nothing of the kind. */
    private static final class Contents implements ProfileSink {
        double firstSampleNanos = Double.POSITIVE_INFINITY;
        double firstStretchEndNanos = Double.POSITIVE_INFINITY;
        double sampledNanos;
        long requests;
        private final boolean early;

        Contents(boolean early) {
            this.early = early;
        }

        @Override
        public boolean wantsEarly() {
            return early;
        }

        @Override
        public void sample(Sample sample) {
            if (sample.event().equals(Event.CPU) && sample.timeNanos() != Sample.NO_TIME) {
                firstSampleNanos = Math.min(firstSampleNanos, (double) sample.timeNanos());
                sampledNanos += sample.value();
            }
        }

        @Override
        public void operations(Operations operations) {
            if (operations.count() > 0) {
                firstStretchEndNanos = Math.min(firstStretchEndNanos, (double) operations.endNanos());
                requests += operations.count();
            }
        }
    }
}
