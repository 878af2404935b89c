package dev.sonde.benchmarks.cost;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.benchmarks.fleet.Uploader;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.common.InputException;
import dev.sonde.fleet.server.Collector;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Runs the rounds that its folder does not hold yet, and prints the table of all. */
public final class CostBenchmark implements Benchmark {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public String usage() {
        return "[FOLDER [h2=60] [javac=3] [shop=3]] - what each mode costs its host, in so many rounds on JDK 25; resumes from the folder";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Path folder = arguments.isEmpty()
                ? checkout.cache("cost")
                : Files.createDirectories(Path.of(arguments.get(0)).toAbsolutePath());
        List<String> wanted =
                arguments.size() > 1 ? arguments.subList(1, arguments.size()) : List.of("h2=60", "javac=3", "shop=3");
        if (!wanted.stream().allMatch(one -> one.matches("(h2|javac|shop)=([2-9]|[1-9]\\d{1,3})"))) {
            throw new InputException("After the folder, name workloads with two rounds or more, as in h2=60 shop=3.");
        }
        List<String> misses = List.of();
        try (Collector collector = Uploader.quietCollector(folder.resolve("collector"))) {
            CostSetup setup = new CostSetup(checkout, jdk25(), folder, collector.url());
            for (String one : wanted) {
                String[] parts = one.split("=", 2);
                Workload workload = Workload.valueOf(parts[0].toUpperCase(Locale.ROOT));
                CostTable table = new CostTable(rounds(setup, workload, Integer.parseInt(parts[1])));
                out.println(parts[0]);
                table.print(out);
                if (workload == Workload.H2) {
                    misses = table.misses(
                            out,
                            kept(
                                    folder.resolve("redraws.json"),
                                    new TypeReference<List<Double>>() {},
                                    () -> Redraws.run(setup)));
                }
            }
        }
        misses.forEach(miss -> out.println("Missed: " + miss));
        return misses.isEmpty();
    }

    private static List<Map<Mode, Round.Cost>> rounds(CostSetup setup, Workload workload, int count) throws Exception {
        List<Map<Mode, Round.Cost>> rounds = new ArrayList<>();
        if (!Files.exists(file(setup, workload, count - 1))) {
            // An application's first instance teaches the collector which slice the later ones can afford.
            Round.run(setup, workload, List.of(Mode.FLEET));
        }
        for (int i = 0; i < count; i++) {
            int round = i;
            List<Mode> modes = new ArrayList<>(Stream.of(Mode.values())
                    .filter(mode -> mode.runsIn(workload, round))
                    .toList());
            Collections.shuffle(modes, new Random(new SplittableRandom(round).nextLong()));
            rounds.add(kept(
                    file(setup, workload, round),
                    new TypeReference<Map<Mode, Round.Cost>>() {},
                    () -> Round.run(setup, workload, modes)));
        }
        return rounds;
    }

    private static Path file(CostSetup setup, Workload workload, int round) {
        return setup.folder().resolve(workload + "-" + round + ".json");
    }

    private static <T> T kept(Path file, TypeReference<T> type, Callable<T> measure) throws Exception {
        if (!Files.exists(file)) {
            Files.writeString(file, JSON.writeValueAsString(measure.call()));
            System.err.println("Measured " + file);
        }
        return JSON.readValue(file.toFile(), type);
    }

    private static Path jdk25() {
        String named = System.getenv("SONDE_JDK25");
        if (named == null && Runtime.version().feature() < 25) {
            throw new InputException("Method timing needs JDK 25. Set SONDE_JDK25 to the home of one.");
        }
        return Path.of(named == null ? System.getProperty("java.home") : named);
    }
}
