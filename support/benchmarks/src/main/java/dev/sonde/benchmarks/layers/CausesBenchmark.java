package dev.sonde.benchmarks.layers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.benchmarks.programs.ProgramRunner;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Records programs with and without their faults, with the default set, and asks {@code explain} with no hint. */
public final class CausesBenchmark implements Benchmark {
    private static final int WARM_UP = 9;
    private static final int FROM = 12;
    private static final int UNTIL = 15;
    private static final int SECONDS = 18;
    private static final int STEADY_SECONDS = 16;

    /** A program, and the metrics that name its fault. */
    private record Case(String program, List<String> right) {
        Case(String program, String... right) {
            this(program, List.of(right));
        }
    }

    private static final List<Case> PLANTED = List.of(
            new Case("gc", "vm.gc.pause"),
            new Case("warm-up", "vm.code.interpreted", "vm.code.c1", "vm.compile.time"),
            new Case("deopt", "vm.deopt"),
            new Case("lock", "vm.monitor.wait"),
            new Case("faults", "os.faults.minor"),
            new Case("neighbour", "os.cpu.others"),
            new Case("fsync", "library.file.sync"),
            new Case("classes", "vm.class.time", "vm.class.loads"),
            new Case("exceptions", "library.exceptions"),
            new Case("pool", "library.pool.wait"));

    @Override
    public String usage() {
        return "[FOLDER [planted]] - ten planted causes, a surge, an unknown one, and 20 steady runs; it resumes";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Runs runs = new Runs(
                checkout,
                arguments.isEmpty() ? checkout.cache("causes") : Files.createDirectories(Path.of(arguments.get(0))));
        int first = 0;
        int topThree = 0;
        for (Case planted : PLANTED) {
            List<String> causes = runs.causes(planted.program, out).orElse(List.of());
            first += causes.stream().limit(1).anyMatch(planted.right::contains) ? 1 : 0;
            topThree += causes.stream().limit(3).anyMatch(planted.right::contains) ? 1 : 0;
        }
        boolean surge = runs.causes("surge", out).orElse(List.of()).indexOf("application.arrivals") == 0;
        boolean unknown = runs.causes("unknown", out).filter(List::isEmpty).isPresent();
        out.printf(
                "First in %d of 10, among the top three in %d. The surge is named: %b. The sleep is unknown: %b.%n",
                first, topThree, surge, unknown);
        int alarms = 0;
        for (int i = 0; i < 2 * PLANTED.size() && arguments.size() < 2; i++) {
            alarms += runs.alarms(PLANTED.get(i % PLANTED.size()).program, 1 + i / PLANTED.size(), out) ? 1 : 0;
        }
        if (arguments.size() < 2) {
            out.printf("%d of 20 steady runs report a cause after %d s of warm-up.%n", alarms, WARM_UP);
        }
        return first >= 8 && topThree == PLANTED.size() && surge && unknown && alarms <= 2;
    }

    private record Runs(Checkout checkout, Path folder) {
        /** The causes of the strongest phenomenon that begins about when the fault does. Empty if there is none. */
        Optional<List<String>> causes(String program, PrintStream out) throws IOException, InterruptedException {
            int from = program.equals("warm-up") ? 0 : FROM;
            Optional<JsonNode> found = explain(program, ProgramRunner.command(program, FROM, UNTIL, SECONDS))
                    .filter(one -> one.path("startSeconds").asDouble() >= from - 1
                            && one.path("startSeconds").asDouble() < from + UNTIL - FROM)
                    .findFirst();
            out.println(program + ": " + found.map(CausesBenchmark::describe).orElse("no phenomenon"));
            return found.map(one -> one.path("causes").findValuesAsText("metric"));
        }

        /** A phenomenon after the usual time of the warm-up is a false alarm, unless it is the warm-up itself. */
        boolean alarms(String program, int round, PrintStream out) throws IOException, InterruptedException {
            List<JsonNode> late = explain(
                            program + "-steady-" + round, ProgramRunner.command(program, 0, 0, STEADY_SECONDS))
                    .filter(one -> one.path("stretches")
                            .valueStream()
                            .anyMatch(stretch -> stretch.path(0).asDouble() >= WARM_UP))
                    .toList();
            out.println(program + ", steady: "
                    + (late.isEmpty()
                            ? "nothing"
                            : late.stream().map(CausesBenchmark::describe).collect(Collectors.joining("; "))));
            return late.stream().anyMatch(one -> !one.path("causes").isEmpty());
        }

        private Stream<JsonNode> explain(String name, List<String> command) throws IOException, InterruptedException {
            Path file = folder.resolve(name + ".sonde");
            if (!Files.exists(file)) {
                Path partial = folder.resolve("partial.sonde");
                // Deoptimisations come from Flight Recorder, which runs only if it is asked for.
                String metrics = name.startsWith("deopt") ? "default,vm.deopt" : "default";
                Timing.of(
                        checkout.sonde(
                                "record",
                                "--out",
                                partial,
                                "--metrics",
                                metrics,
                                "--use-case",
                                ProgramRunner.USE_CASE,
                                "--",
                                command),
                        folder.resolve(name + ".log"));
                Files.move(partial, file);
            }
            return checkout.json(folder.resolve(name + ".json"), "explain", file)
                    .path("phenomena")
                    .valueStream();
        }
    }

    static String describe(JsonNode phenomenon) {
        String causes = phenomenon
                .path("causes")
                .valueStream()
                .map(cause -> String.format(
                        Locale.ROOT,
                        "%s %.2f",
                        cause.path("metric").asText(),
                        cause.path("score").asDouble()))
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "%s at %.1f to %.1f s, %+.0f%%: %s",
                phenomenon.path("kind").asText(),
                phenomenon.path("startSeconds").asDouble(),
                phenomenon.path("endSeconds").asDouble(),
                100 * phenomenon.at("/symptom/change").asDouble(),
                causes.isEmpty() ? "unknown" : causes);
    }
}
