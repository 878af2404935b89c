package dev.sonde.benchmarks.layers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.examples.Warehouse;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The slides' two phenomena on a warehouse workload: the gradual rise, and the dip before a collection. */
public final class WarehouseBenchmark implements Benchmark {
    private static final List<String> COMPILATION = List.of("vm.code.interpreted", "vm.code.c1", "vm.compile.time");

    @Override
    public String usage() {
        return "- traces H2's gradual rise, repeats it without C2 and without any compiler, and looks for a dip before GC";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        JsonNode tiered = explain(checkout, "tiered", List.of(), 50, "100ms", out);
        explain(checkout, "c1-only", List.of("-XX:TieredStopAtLevel=1"), 20, "100ms", out);
        JsonNode interpreted = explain(checkout, "interpreted", List.of("-Xint"), 20, "100ms", out);
        JsonNode fine = explain(checkout, "fine", List.of(), 60, "20ms", out);
        boolean traced =
                COMPILATION.contains(opening(tiered).at("/causes/0/metric").asText());
        boolean confirmed = opening(interpreted).path("endSeconds").asDouble()
                < opening(tiered).path("endSeconds").asDouble() / 2;
        boolean decided = fine.path("eventChecks")
                .valueStream()
                .filter(check -> check.path("side").asText().equals("before"))
                .anyMatch(check -> check.path("found").asBoolean()
                        ? fine.path("phenomena")
                                .valueStream()
                                .anyMatch(one -> one.path("kind").asText().equals("before-event")
                                        && !one.path("causes").isEmpty())
                        : check.path("high").asDouble() < 0.064);
        out.printf(
                "Traced to compilation: %b. Less than half as long without a compiler: %b. A dip before GC of the slides' 6.4%% is explained or ruled out: %b.%n",
                traced, confirmed, decided);
        return traced && confirmed && decided;
    }

    private static JsonNode opening(JsonNode explanation) {
        return explanation
                .path("phenomena")
                .valueStream()
                .filter(one -> one.path("startSeconds").asDouble() < 2)
                .findFirst()
                .orElse(explanation.path("none"));
    }

    private static JsonNode explain(
            Checkout checkout, String name, List<String> flags, int seconds, String tick, PrintStream out)
            throws IOException, InterruptedException {
        Path folder = checkout.cache("warehouse");
        Path file = folder.resolve(name + ".sonde");
        List<String> command =
                Warehouse.command(Checkout.home(org.h2.Driver.class), flags, Duration.ofSeconds(seconds));
        Timing.of(
                checkout.sonde(
                        "record", "--out", file, "--tick", tick, "--use-case", Warehouse.USE_CASE, "--", command),
                folder.resolve(name + ".log"));
        JsonNode explanation = checkout.json(folder.resolve(name + ".json"), "explain", file);
        out.printf(
                Locale.ROOT,
                "%s: normally %.1f us; %s%n",
                name,
                explanation.path("normal").asDouble() / 1e3,
                CausesBenchmark.describe(opening(explanation)));
        for (JsonNode check : explanation.path("eventChecks")) {
            out.printf(
                    Locale.ROOT,
                    "  in the %.0f ms %s %d GCs: %+.1f%% (%+.1f%% to %+.1f%%)%n",
                    1e3 * check.path("windowSeconds").asDouble(),
                    check.path("side").asText(),
                    check.path("events").asInt(),
                    100 * check.path("change").asDouble(),
                    100 * check.path("low").asDouble(),
                    100 * check.path("high").asDouble());
        }
        return explanation;
    }
}
