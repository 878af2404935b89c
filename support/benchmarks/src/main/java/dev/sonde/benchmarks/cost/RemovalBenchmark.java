package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.benchmarks.measure.TextTable;
import dev.sonde.common.InputException;
import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Removes the agent's parts one after another in one running JVM, and puts them back, turn by turn. Two JVMs differ by more
 * than most parts cost, since their compilers decide differently; turns of one JVM do not.
 */
public final class RemovalBenchmark implements Benchmark {
    private static final List<RemovablePart> PARTS = List.of(RemovablePart.values());
    private static final int ROUNDS = 100;

    /** Lets the compilers see each state of the switch before anything is measured. */
    private static final int UNMEASURED_ROUNDS = 10;

    @Override
    public String usage() {
        return "h2|shop|webflux|threads MODE [ROUNDS] - what each part of the hooks costs; the mode is first or record, written as for cost";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        if (!String.join("\n", arguments).matches("(h2|shop|webflux|threads)\n[^\n]+(\n([2-9]|[1-9]\\d{1,4}))?")) {
            throw new InputException("Usage: ./benchmark removal " + usage());
        }
        Workload workload = Workload.valueOf(arguments.get(0).toUpperCase(Locale.ROOT));
        List<Mode> modes = Mode.parse(arguments.get(1));
        Mode given = modes.get(0);
        if (modes.size() > 1 || (given.kind() != Mode.Kind.FIRST && given.kind() != Mode.Kind.RECORD)) {
            throw new InputException("The mode must be one of the kind first or record.");
        }
        int rounds = arguments.size() > 2 ? Integer.parseInt(arguments.get(2)) : ROUNDS;

        Path folder =
                Files.createTempDirectory(checkout.cache("removal"), "run").toAbsolutePath();
        Path removed = Files.write(folder.resolve("removed"), new byte[1]);
        CostSetup setup = new CostSetup(
                checkout, CostBenchmark.jdk25(), List.of("-D" + RemovalSwitch.FILE_PROPERTY + "=" + removed), 1);
        Mode mode =
                given.builtIn(SwitchableAgent.copy(setup.sonde(given), folder).root());
        try (Services services = new Services(setup, folder);
                Side side = new Side(
                        new HostCommand(setup, services, workload, mode, folder, "host", Loopback.freePort()))) {
            side.awaitStart();
            for (int turn = 0; turn < workload.warmUpTurns; turn++) {
                side.warmUpTurn();
            }
            List<double[]> micros = new ArrayList<>();
            for (int round = 0; round < UNMEASURED_ROUNDS + rounds; round++) {
                micros.add(round(side, removed));
            }
            print(micros.subList(UNMEASURED_ROUNDS, micros.size()), out);
        }
        return true;
    }

    /** The CPU time of the requests' threads for one request, by the number of parts that are removed. */
    private static double[] round(Side side, Path removed) throws Exception {
        double[] micros = new double[PARTS.size() + 1];
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, micros.length).boxed().toList());
        Collections.shuffle(order);
        for (int parts : order) {
            // In place, since the host has the file mapped.
            Files.write(removed, new byte[] {(byte) parts}, StandardOpenOption.WRITE);
            CpuReading before = side.read();
            side.turn();
            micros[parts] = requestNanos(side, before) / 1e3 / side.command.workload().requestsATurn;
        }
        return micros;
    }

    private static double requestNanos(Side side, CpuReading before) throws IOException {
        return side.read().since(before).entrySet().stream()
                .filter(thread -> ThreadKind.of(thread.getKey()) == ThreadKind.REQUESTS)
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    private static void print(List<double[]> rounds, PrintStream out) {
        out.printf(
                Locale.ROOT,
                "Without these parts a request takes its threads %.0f microseconds of CPU time, in %d rounds.%n%n",
                column(rounds, PARTS.size()).stream()
                        .mapToDouble(micros -> micros)
                        .average()
                        .orElseThrow(),
                rounds.size());
        TextTable table = new TextTable(List.of("Part", "Adds, in percent", "With all parts below it"));
        for (int part = 0; part < PARTS.size(); part++) {
            table.add(List.of(PARTS.get(part).label, added(rounds, part, part + 1), added(rounds, part, PARTS.size())));
        }
        table.print(out);
    }

    private static String added(List<double[]> rounds, int removed, int moreRemoved) {
        Ratio ratio = Ratio.of(column(rounds, removed), column(rounds, moreRemoved), micros -> micros);
        return new Estimate(100 * ratio.estimate() - 100, 100 * ratio.low() - 100, 100 * ratio.high() - 100)
                .describe("%+.1f");
    }

    private static List<Double> column(List<double[]> rounds, int removed) {
        return rounds.stream().map(micros -> micros[removed]).toList();
    }
}
