package dev.sonde.cli;

import dev.sonde.profile.metric.Measures;
import dev.sonde.report.text.Amounts;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specification;
import dev.sonde.vertical.spec.Specifications;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "spec",
        description = "Check a specification and print it. Start your own from one that ships with Sonde.",
        footer = {"", "Example:", "  sonde spec gc > mine.spec"})
final class SpecCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file, or gc, jit, locks or io.")
    private Path file;

    @Mixin
    private Output output;

    private record Result(
            String name,
            Set<String> metrics,
            boolean samples,
            List<String> traced,
            List<String> counted,
            String text) {}

    @Override
    public Integer call() {
        Specification spec = Specifications.read(file);
        Measures measures = Plans.of(spec);
        Function<Boolean, List<String>> events = traced -> spec.events().stream()
                .filter(event -> spec.traces(event) == traced)
                .map(Specification.EventType::name)
                .toList();
        Result result = new Result(
                spec.name(),
                measures.metrics(),
                measures.sampled(),
                events.apply(true),
                events.apply(false),
                spec.text());
        if (output.isJson()) {
            output.json(result);
        } else {
            spec.text().lines().forEach(output::line);
            output.step(spec.name() + " is in order. It measures " + Amounts.plural(result.metrics.size(), "metric")
                    + ", traces " + Amounts.plural(result.traced.size(), "event") + " and counts "
                    + result.counted.size() + ".");
        }
        return ExitCode.DONE;
    }
}
