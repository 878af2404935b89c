package dev.sonde.cli;

import dev.sonde.app.record.RecordSettings;
import dev.sonde.common.InputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin that says what a recording measures. */
final class RecordingFlags {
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
    private IncludeFlags include;

    RecordSettings settings() {
        List<String> methods = useCases.stream()
                .map(typed -> methodName("--use-case", typed))
                .distinct()
                .toList();
        return new RecordSettings(duration, include.packages(), methods, spec, metrics, tick, count, flow, interval);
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
