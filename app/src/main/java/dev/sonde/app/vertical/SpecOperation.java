package dev.sonde.app.vertical;

import dev.sonde.app.Progress;
import dev.sonde.common.Amounts;
import dev.sonde.profile.metric.Measures;
import dev.sonde.report.Answer;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specification;
import dev.sonde.vertical.spec.Specifications;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Checks a specification. */
public final class SpecOperation {

    /** What a specification measures, the events that it traces and that it only counts, and its text. */
    public record Result(
            String name,
            Set<String> metrics,
            boolean samples,
            List<String> traced,
            List<String> counted,
            String text) {}

    private SpecOperation() {}

    /**
     * Throws if the specification has a fault.
     *
     * @param file a file, or the name of a specification that ships with Sonde
     */
    public static Answer<Result> run(Path file, Progress progress) {
        Specification spec = Specifications.read(file);
        Measures measures = Plans.of(spec);
        List<String> traced = events(spec, true);
        List<String> counted = events(spec, false);
        Result result = new Result(spec.name(), measures.metrics(), measures.sampled(), traced, counted, spec.text());
        return Answer.of(
                spec.name() + " is in order. It measures " + Amounts.plural(result.metrics.size(), "metric")
                        + ", traces " + Amounts.plural(result.traced.size(), "event") + " and counts "
                        + result.counted.size() + ".",
                result);
    }

    private static List<String> events(Specification spec, boolean traced) {
        return spec.events().stream()
                .filter(event -> spec.traces(event) == traced)
                .map(Specification.EventType::name)
                .toList();
    }
}
