package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.app.FileKinds;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.json.ResultJson;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Save a fleet's profile as pprof, or the cost of its routes as weights for search.",
        footer = {
            "",
            "Examples:",
            "  sonde fleet export --app shop --release 1.4 --to pprof --out shop.pb.gz",
            "  sonde fleet export --app shop --to weights --out weights.json"
        })
final class FleetExportCommand implements Runnable {
    private enum Format {
        PPROF,
        WEIGHTS
    }

    @Mixin
    private CollectorOptions collector;

    @Mixin
    private ScopeOptions scope;

    @Option(names = "--to", paramLabel = "pprof|weights", description = "What to write (default: pprof).")
    private Format format = Format.PPROF;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description = "Only this event (default: all for pprof, and cpu for weights).")
    private @Nullable String event;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The file to write.")
    private Path out;

    @Mixin
    private Output output;

    private record Result(Path file) {}

    private record UseCases(List<FleetUseCase> useCases) {}

    @Override
    public void run() {
        Outputs.Kind kind = format == Format.PPROF ? FileKinds.PPROF : FileKinds.WEIGHTS;
        Outputs.requireReplaceable(out, kind, List.of());
        CollectorClient client = collector.client(output);
        ScopeOptions.Query query = scope.query().with("event", event);
        byte[] content = format == Format.PPROF
                ? client.bytes("/api/pprof", query.pairs)
                : weights(client.getAndWarn("/api/use-cases", query.pairs, UseCases.class).useCases);
        Outputs.replace(out, kind, stream -> stream.write(content));
        if (output.isJson()) {
            output.json(new Result(out));
        } else {
            output.step(Printable.line(
                    "Wrote " + out + (format == Format.PPROF ? "." : ". Give it to sonde search with --weights.")));
        }
    }

    private byte[] weights(List<FleetUseCase> useCases) {
        List<FleetUseCase> routes = useCases.stream()
                .filter(one -> one.total() > 0 && one.useCase().matches("(?s)\\S+ /.*"))
                .sorted(Comparator.comparingDouble(FleetUseCase::total).reversed())
                .toList();
        if (routes.isEmpty()) {
            throw new InputException(scope.app + " has no HTTP routes with samples, so there are no weights to write.");
        }
        double all = routes.stream().mapToDouble(FleetUseCase::total).sum();
        Map<String, Double> weights = new LinkedHashMap<>();
        routes.forEach(one -> weights.put(one.useCase(), one.total() / all));
        return (ResultJson.of(Map.of("weights", weights)) + "\n").getBytes(UTF_8);
    }
}
