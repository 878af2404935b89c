package dev.sonde.app.record;

import dev.sonde.common.InputException;
import dev.sonde.profile.metric.Measures;
import dev.sonde.record.RecordOptions;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specifications;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a recording measures, as the user says it. Null and empty fields take their defaults.
 *
 * @param duration null to record until the target ends or the caller asks to stop
 * @param useCases methods whose calls count as executions of a use case
 * @param spec a specification's file, or the name of one that ships with Sonde
 * @param metrics names, prefixes and sets of metrics
 * @param tick the time between readings of metrics
 * @param interval the CPU time between samples
 */
public record RecordSettings(
        @Nullable Duration duration,
        List<String> includes,
        List<String> useCases,
        @Nullable Path spec,
        List<String> metrics,
        @Nullable Duration tick,
        boolean count,
        boolean flow,
        @Nullable Duration interval) {
    /** The default metrics and samples. */
    public static RecordSettings of(@Nullable Duration duration, List<String> useCases, boolean flow) {
        return new RecordSettings(duration, List.of(), useCases, null, List.of(), null, false, flow, null);
    }

    /** The files that no output may replace. */
    List<Path> inputs() {
        return spec == null ? List.of() : List.of(spec);
    }

    /** Reads the specification, and fills in the defaults. */
    RecordOptions resolve() {
        Measures measures = spec == null
                ? Measures.of(metrics.isEmpty() ? List.of("default") : metrics, Measures.DEFAULT_TICK)
                : Plans.of(Specifications.read(spec)).with(metrics);
        if (flow && spec != null) {
            throw new InputException(
                    "--flow needs stack samples, and --spec measures only what it names. Leave one of them out.");
        }
        return new RecordOptions(
                duration,
                includes,
                useCases,
                count,
                flow,
                // A flat profile needs many samples.
                Objects.requireNonNullElse(interval, Duration.ofMillis(flow ? 4 : 10)),
                tick == null ? measures : measures.every(tick));
    }
}
