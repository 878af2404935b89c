package dev.sonde.app.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.Answer;
import dev.sonde.report.json.ResultJson;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves a fleet's profile as pprof, or the cost of its routes as weights for a search. */
public final class FleetExportOperation {

    /** What is written. */
    public enum Format {
        PPROF,
        WEIGHTS
    }

    /**
     * What to save.
     *
     * @param event null for all events in pprof, and for CPU time in weights
     */
    public record Options(
            FleetScope scope, Format format, @Nullable String event, Path out) {}

    /** The file that was written. */
    public record Result(Path file) {}

    private record UseCases(List<FleetUseCase> useCases) {}

    private FleetExportOperation() {}

    public static Answer<Result> run(Options options, Progress progress) {
        boolean pprof = options.format == Format.PPROF;
        Outputs.Kind kind = pprof ? FileKinds.PPROF : FileKinds.WEIGHTS;
        Outputs.requireReplaceable(options.out, kind, List.of());
        CollectorClient client = options.scope.collector().client(progress);
        FleetScope.Query query = options.scope.query().with("event", options.event);
        byte[] content = pprof
                ? client.bytes("/api/pprof", query.pairs)
                : weights(
                        options.scope.app(), client.getAndWarn("/api/use-cases", query.pairs, UseCases.class).useCases);
        Outputs.replace(options.out, kind, stream -> stream.write(content));
        return Answer.of(
                "Wrote " + options.out + (pprof ? "." : ". Give it to sonde search with --weights."),
                new Result(options.out));
    }

    private static byte[] weights(String app, List<FleetUseCase> useCases) {
        List<FleetUseCase> routes = useCases.stream()
                .filter(one -> one.total() > 0 && one.useCase().matches("(?s)\\S+ /.*"))
                .sorted(Comparator.comparingDouble(FleetUseCase::total).reversed())
                .toList();
        if (routes.isEmpty()) {
            throw new InputException(app + " has no HTTP routes with samples, so there are no weights to write.");
        }
        double all = routes.stream().mapToDouble(FleetUseCase::total).sum();
        Map<String, Double> weights = new LinkedHashMap<>();
        routes.forEach(one -> weights.put(one.useCase(), one.total() / all));
        return (ResultJson.of(Map.of("weights", weights)) + "\n").getBytes(UTF_8);
    }
}
