package dev.sonde.diagnose;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.recording.RecordingWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.HdrHistogram.Histogram;

/** Writes the recording of a made-up service, whose executions all spend their time as they are told. */
final class SimulatedService {
    static final String ORDERS = "GET /orders";
    static final int SECONDS = 20;
    private static final int EACH_SECOND = 200;
    private static final long SECOND = 1_000_000_000;

    private record Part(
            String useCase, IntPredicate seconds, Activity activity, Event event, double millis, Stack stack) {}

    private record Callee(
            String useCase,
            IntPredicate seconds,
            Outcall outcall,
            int calls,
            double millisEach,
            Repeats.Counts repeats) {}

    private final List<Part> parts = new ArrayList<>();
    private final List<Callee> callees = new ArrayList<>();
    private final Map<String, Double> metrics = new HashMap<>(
            Map.of("vm.gc.pause", 0.0, "os.runqueue.wait", 0.0, "vm.compile.time", 0.0, "os.cpu.time", 0.4e9));
    private final Map<String, String> facts =
            new HashMap<>(Map.of(ProfileInfo.REPEATS, "true", ProfileInfo.PROCESSORS, "2"));
    private String useCase = ORDERS;
    private IntPredicate seconds = second -> true;

    /** Frames are written as {@code owner.method:line}, innermost first, with a {@code ~} before an interpreted one. */
    static Stack stack(String... frames) {
        return new Stack(Arrays.stream(frames).map(SimulatedService::frame).toList());
    }

    private static Frame frame(String written) {
        String[] parts = written.replace("~", "").split(":(?=\\d)", -1);
        int dot = parts[0].lastIndexOf('.');
        Method method = dot < 0
                ? Method.ofNative(parts[0])
                : new Method(parts[0].substring(0, dot), parts[0].substring(dot + 1), "()V");
        return new Frame(
                method,
                parts.length > 1 ? Integer.parseInt(parts[1]) : 0,
                0,
                written.startsWith("~") ? FrameType.INTERPRETED : FrameType.COMPILED);
    }

    /** What follows is of this use case. */
    SimulatedService in(String name) {
        useCase = name;
        return this;
    }

    /** What follows happens only in these seconds. */
    SimulatedService between(int from, int until) {
        seconds = second -> second >= from && second < until;
        return this;
    }

    SimulatedService runs(double millis, String... frames) {
        parts.add(new Part(useCase, seconds, Activity.CPU, Event.CPU, millis, stack(frames)));
        return this;
    }

    /** Work in which no method stands out. */
    SimulatedService runsAllOver(double millis) {
        for (int i = 0; i < 10; i++) {
            runs(millis / 10, "shop.Step" + i + ".run:5", "shop.Orders.list:9");
        }
        return this;
    }

    /** Without frames, it is a wait that no sample sees. */
    SimulatedService waits(Activity activity, double millis, String... frames) {
        parts.add(new Part(useCase, seconds, activity, Event.WALL, millis, stack(frames)));
        return this;
    }

    SimulatedService allocates(double bytes, String... frames) {
        parts.add(new Part(useCase, seconds, null, Event.ALLOC, bytes / 1e6, stack(frames)));
        return this;
    }

    /** Each execution runs the statement so often, and waits for the database. */
    SimulatedService queries(String text, String site, int calls, double millisEach, Repeats.Counts repeats) {
        callees.add(
                new Callee(useCase, seconds, new Outcall(Event.SQL, text, frame(site)), calls, millisEach, repeats));
        return waits(
                Activity.DATABASE,
                calls * millisEach,
                "sun.nio.ch.Net.poll",
                "org.postgresql.jdbc.PgStatement.execute:1",
                site);
    }

    SimulatedService metric(String name, double eachSecond) {
        metrics.put(name, eachSecond);
        return this;
    }

    SimulatedService fact(String name, String value) {
        facts.compute(name, (key, old) -> value);
        return this;
    }

    Path writeIn(Path folder) throws IOException {
        Path file = Files.createTempFile(folder, "run", ".sonde");
        try (OutputStream out = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(out, 0);
            List.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK).forEach(writer::declare);
            writer.describe(facts);
            writer.sourceFile("shop.Orders", "Orders.java");
            writer.setup(new Setup(0, SECOND / 10, "", Map.of()));
            for (int second = 0; second < SECONDS; second++) {
                writeSecond(second, writer);
                writer.flush((second + 1) * SECOND);
            }
            writer.finish();
        }
        return file;
    }

    private void writeSecond(int second, RecordingWriter writer) {
        long start = second * SECOND;
        Map<String, Map<String, Long>> spent = new HashMap<>();
        for (Part part : parts) {
            long amount = part.seconds.test(second) ? Math.round(1e6 * part.millis * EACH_SECOND) : 0;
            if (amount > 0 && !part.stack.frames().isEmpty()) {
                long count = Math.max(1, amount / 10_000_000);
                writer.sample(new Sample(
                        part.event, part.stack, "worker", part.useCase, start + SECOND / 2, 0, count, (double) amount));
            }
            if (part.activity != null && !part.useCase.isEmpty()) {
                spent.computeIfAbsent(part.useCase, absent -> new HashMap<>())
                        .merge(part.activity.word(), amount, Long::sum);
            }
        }
        for (Callee callee :
                callees.stream().filter(one -> one.seconds.test(second)).toList()) {
            long calls = (long) callee.calls * EACH_SECOND;
            Outcall outcall = callee.outcall;
            writer.sample(new Sample(
                    outcall.event(),
                    outcall.stack(),
                    "",
                    callee.useCase,
                    start,
                    SECOND,
                    calls,
                    1e6 * callee.millisEach * (double) calls));
            if (callee.repeats != null) {
                writer.repeats(new Repeats(
                        callee.useCase,
                        new Outcall(outcall.event(), outcall.text(), null),
                        start,
                        start + SECOND,
                        callee.repeats));
            }
        }
        Map<String, Double> all = new HashMap<>(metrics);
        spent.forEach((name, activities) -> {
            long nanos = activities.values().stream().mapToLong(Long::longValue).sum();
            Histogram latencies = new Histogram(3);
            latencies.recordValueWithCount(nanos / EACH_SECOND, EACH_SECOND);
            writer.operations(new Operations(name, start, start + SECOND, latencies));
            writer.spending(new Spending(
                    name, start, start + SECOND, activities, Map.of(), new Spending.Held(nanos, 0, nanos)));
            all.merge("application.time", (double) nanos, Double::sum);
            all.merge("application.throughput", (double) EACH_SECOND, Double::sum);
        });
        all.forEach((metric, amount) -> writer.readings(new Readings(
                0, metric, 0, "", start, Collections.nCopies(10, SECOND / 10), Collections.nCopies(10, amount / 10))));
    }
}
