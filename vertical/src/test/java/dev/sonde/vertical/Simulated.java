package dev.sonde.vertical;

import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.vertical.trace.LayeredRun;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A simulated recording, of one thread that is always in an operation. All metrics have 4% of noise. */
public final class Simulated {
    public static final long TICK = 100_000_000;

    private final int steps;
    private final SplittableRandom random;
    private final Map<String, IntToDoubleFunction> amounts = new LinkedHashMap<>();
    private final List<Consumer<ProfileSink>> extras = new ArrayList<>();
    private Setup setup = new Setup(0, TICK, "", Map.of());

    public Simulated(int steps, long seed) {
        this.steps = steps;
        this.random = new SplittableRandom(seed);
    }

    /** Normally 1 ms, times the factor. */
    public Simulated latency(IntToDoubleFunction factor) {
        return metric(Metric.TIME, step -> 1e8).metric(Metric.THROUGHPUT, step -> 100 / factor.applyAsDouble(step));
    }

    /** The amount in each step. */
    public Simulated metric(String name, IntToDoubleFunction amount) {
        amounts.put(name, amount);
        return this;
    }

    public Simulated spec(String text, Map<String, String> unavailable) {
        setup = new Setup(0, TICK, text, unavailable);
        return this;
    }

    public Simulated with(Consumer<ProfileSink> items) {
        extras.add(items);
        return this;
    }

    public Simulated attached() {
        extras.add(sink -> ((RecordingWriter) sink).early(2_000_000_000, List.of()));
        return this;
    }

    public LayeredRun run(Path folder) throws IOException {
        Path file = Files.createTempFile(folder, "run", ".sonde");
        try (OutputStream out = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(out, 0);
            writer.setup(setup);
            amounts.forEach((name, amount) -> writer.readings(new Readings(
                    0,
                    name.replaceFirst(":.*", ""),
                    0,
                    name.replaceFirst("^[^:]*:?", ""),
                    0,
                    Collections.nCopies(steps, TICK),
                    IntStream.range(0, steps)
                            .mapToObj(step -> amount.applyAsDouble(step) * (1 + 0.04 * random.nextGaussian()))
                            .toList())));
            extras.forEach(extra -> extra.accept(writer));
            writer.finish();
        }
        return LayeredRun.read(file);
    }
}
