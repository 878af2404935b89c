package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.profile.metric.Measures;
import dev.sonde.record.RecordOptions;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specifications;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin that says what a recording measures. */
final class RecordingOptions {
    @Option(
            names = "--duration",
            paramLabel = "D",
            description = "Stop after this long (default: at the program's end, or Ctrl-C).")
    private @Nullable Duration duration;

    @Option(
            names = "--use-case",
            paramLabel = "METHOD",
            description = "Count and time each call of this method as an operation. HTTP routes need no flag.")
    private List<String> useCases = new ArrayList<>();

    @Option(
            names = "--spec",
            paramLabel = "FILE",
            description = "Measure only what this specification names. gc, jit, locks and io ship with Sonde.")
    private @Nullable Path spec;

    @Option(
            names = "--metrics",
            paramLabel = "NAME",
            split = ",",
            description =
                    "Metrics, prefixes such as vm.gc, default, all or none (default: default, or with --spec none).")
    private List<String> metrics = new ArrayList<>();

    @Option(names = "--tick", paramLabel = "D", description = "Time between readings of metrics (default: 100ms).")
    private @Nullable Duration tick;

    @Option(names = "--count", description = "Also count every call of every included method.")
    private boolean count;

    @Option(names = "--flow", description = "Keep the bytecode, and count branches for a part of the time, for mine.")
    private boolean flow;

    @Option(
            names = "--interval",
            paramLabel = "D",
            description = "CPU time between samples (default: 10ms, or 4ms with --flow).")
    private @Nullable Duration interval;

    @Mixin
    private IncludeOptions include;

    List<Path> files() {
        return spec == null ? List.of() : List.of(spec);
    }

    boolean namesMetrics() {
        return !metrics.isEmpty();
    }

    RecordOptions options() {
        Measures measures = spec == null
                ? Measures.of(metrics.isEmpty() ? List.of("default") : metrics, Measures.DEFAULT_TICK)
                : Plans.of(Specifications.read(spec)).with(metrics);
        if (flow && spec != null) {
            throw new InputException(
                    "--flow needs stack samples, and --spec measures only what it names. Leave one of them out.");
        }
        return new RecordOptions(
                duration,
                include.packages(),
                useCases.stream()
                        .map(typed -> methodName("--use-case", typed))
                        .distinct()
                        .toList(),
                count,
                flow,
                // A flat profile needs many samples.
                Objects.requireNonNullElse(interval, Duration.ofMillis(flow ? 4 : 10)),
                tick == null ? measures : measures.every(tick));
    }

    /** Takes a method as stack traces, Javadoc and method references write it too. */
    static String methodName(String flag, String typed) {
        String name = typed.strip().replaceFirst("\\(.*\\)$", "").replaceAll("#|::|/", ".");
        if (!name.matches("[^.\\s<>]+(\\.[^.\\s<>]+)+")) {
            throw new InputException(flag + " takes a method, such as com.example.Outer$Inner.name, not '" + typed
                    + "'. A constructor cannot be one.");
        }
        return name;
    }
}
