package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.common.InputException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the rounds that its folder does not hold yet, and prints the tables of all that it holds. */
@Command(name = "./benchmark cost", sortOptions = false, usageHelpWidth = 120)
public final class CostBenchmark implements Benchmark {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "Keeps the rounds, logs and recordings.")
    private @Nullable Path folder;

    @Parameters(
            index = "1..*",
            paramLabel = "PART",
            description = "h2, shop, webflux, threads, first, startup, attach or javac. By default all but javac.")
    private List<Part> parts = new ArrayList<>();

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Runs until each mode has so many rounds; 0 only prints.")
    private @Nullable Integer rounds;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = {
                "Replaces the part's modes; none and control always run. May be repeated. Either a list such as"
                        + " fleet,record of fleet, first, record, count, tracing, idle, attach, pyroscope, async-profiler, jfr"
                        + " and method-timing, or 'NAME=KIND WORD...' for one of them, or none, with changes:",
                "  'bare-record=record --metrics none'",
                "  'no-probes=fleet include=nothing -Dsome.flag=true'",
                "  'old=fleet checkout=FOLDER' (another checkout that is built)",
                "  'wall=none -agentpath:ASYNC_PROFILER=start,event=cpu,wall=50ms,file=OUTPUT'"
            })
    private List<String> modes = new ArrayList<>();

    @Option(names = "--minutes", paramLabel = "N", description = "How long the JVMs of the part first live (3).")
    private int minutes = 3;

    @Option(names = "--jvm-flag", paramLabel = "FLAG", description = "For every host. May be repeated.")
    private List<String> jvmFlags = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "X",
            description = "Multiplies all lengths (1). 0.05 shows that a part works.")
    private double scale = 1;

    @Option(names = "--help", usageHelp = true, description = "Prints this.")
    private boolean help;

    @Override
    public String usage() {
        return "[FOLDER [PART]...] [--rounds N] [--mode MODE]... [--help] - what each mode costs its host, on JDK 25; resumes from the folder";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        CommandLine line = new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true);
        try {
            line.parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new InputException(e.getMessage() + ". See ./benchmark cost --help.");
        }
        if (help) {
            line.usage(out);
            return true;
        }
        List<Part> chosen = parts.isEmpty() ? List.copyOf(EnumSet.complementOf(EnumSet.of(Part.JAVAC))) : parts;
        List<Mode> named = modes.stream()
                .flatMap(text -> Mode.parse(text).stream())
                .distinct()
                .toList();
        check(chosen, named);

        // Otherwise Ctrl-C or a kill would leave servers running.
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
        Path root = folder == null ? checkout.cache("cost") : folder.toAbsolutePath();
        Map<Part, Results> results = new EnumMap<>(Part.class);
        for (Part part : Part.values()) {
            results.put(part, new Results(root, part));
        }
        for (Part part : chosen) {
            Results kept = Objects.requireNonNull(results.get(part));
            int wanted = rounds == null ? part.rounds : rounds;
            if (wanted > 0) {
                new PartRunner(new CostSetup(checkout, jdk25(), jvmFlags, scale), part, kept, minutes)
                        .run(named.isEmpty() ? part.modes : named, wanted);
            }
            new CostTable(part, kept).print(out);
        }
        return new Targets(results).print(out);
    }

    private void check(List<Part> chosen, List<Mode> named) {
        if ((rounds != null && rounds < 0) || minutes < 2 || !(scale > 0)) {
            throw new InputException("--rounds must be 0 or more, --minutes 2 or more, and --scale above 0.");
        }
        if (named.stream().map(Mode::name).distinct().count() < named.size()) {
            throw new InputException("Two modes have the same name.");
        }
        for (Part part : chosen) {
            for (Mode mode : named) {
                if (!part.allows(mode)) {
                    throw new InputException(
                            "The mode " + mode.name() + " cannot run in the part " + part.word() + ".");
                }
            }
        }
    }

    static Path jdk25() {
        String named = System.getenv("SONDE_JDK25");
        if (named == null && Runtime.version().feature() < 25) {
            throw new InputException("The hosts run on JDK 25. Set SONDE_JDK25 to the home of one.");
        }
        return Path.of(named == null ? System.getProperty("java.home") : named);
    }
}
