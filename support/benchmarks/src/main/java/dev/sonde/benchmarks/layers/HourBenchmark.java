package dev.sonde.benchmarks.layers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.recording.RecordingWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times {@code explain} on a simulated hour: 200 metrics at 100 ms, with a planted stretch and stack samples. */
public final class HourBenchmark implements Benchmark {
    private static final int METRICS = 200;
    private static final int SECONDS = 3600;
    private static final long TICK = 100_000_000;
    private static final String CAUSE = "vm.monitor.wait";

    @Override
    public String usage() {
        return "- times explain on a simulated hour of 200 metrics";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Path file = checkout.cache("hour").resolve("hour.sonde");
        write(file);
        double[] seconds = new double[5];
        for (int i = 0; i < seconds.length; i++) {
            long start = System.nanoTime();
            JsonNode result = checkout.json(file.resolveSibling("hour.json"), "explain", file);
            seconds[i] = (System.nanoTime() - start) / 1e9;
            if (!result.at("/phenomena/0/causes/0/metric").asText().equals(CAUSE)) {
                out.println("The planted cause was missed.");
                return false;
            }
        }
        Arrays.sort(seconds);
        out.printf(
                Locale.ROOT,
                "%.0f MB take %.1f s (%.1f to %.1f), the median of 5.%n",
                Files.size(file) / 1e6,
                seconds[2],
                seconds[0],
                seconds[4]);
        return seconds[2] < 10;
    }

    private static void write(Path file) throws IOException {
        List<String> names = Stream.concat(
                        MetricCatalogue.all().stream()
                                .filter(metric -> metric.kind() != Metric.Kind.RATIO)
                                .map(Metric::name),
                        IntStream.range(0, METRICS).mapToObj(i -> "os.simulated.m" + i))
                .limit(METRICS)
                .toList();
        List<Stack> stacks = IntStream.range(0, 500)
                .mapToObj(leaf -> new Stack(IntStream.range(0, 30)
                        .mapToObj(depth -> new Frame(
                                Method.ofJava("app.C" + leaf / (depth + 1), "m" + depth, "()V"),
                                1,
                                0,
                                FrameType.COMPILED))
                        .toList()))
                .toList();
        SplittableRandom random = new SplittableRandom(1);
        try (OutputStream stream = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(stream, 0);
            writer.setup(new Setup(0, TICK, "", Map.of()));
            for (int second = 0; second < SECONDS; second++) {
                // A minute of contention, and a second of it every two minutes.
                double waited = (second >= 1800 && second < 1860) || second % 120 == 7 ? 1e8 : 0;
                for (String name : names) {
                    double level = name.equals(Metric.TIME) ? 1e8 + waited : name.equals(CAUSE) ? 1e5 + waited : 1e5;
                    writer.readings(new Readings(
                            0,
                            name,
                            0,
                            "",
                            second * 10L * TICK,
                            Collections.nCopies(10, TICK),
                            random.doubles(10)
                                    .map(noise -> Math.rint(level * (0.95 + noise / 10)))
                                    .boxed()
                                    .toList()));
                }
                for (int i = 0; i < 200; i++) {
                    writer.sample(new Sample(
                            Event.CPU,
                            stacks.get(random.nextInt(stacks.size())),
                            "worker",
                            "job",
                            second * 10L * TICK + i * TICK / 20,
                            0,
                            1,
                            1e7));
                }
                writer.flush((second + 1) * 10L * TICK);
            }
            writer.finish();
        }
    }
}
