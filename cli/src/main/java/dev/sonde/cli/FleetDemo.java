package dev.sonde.cli;

import dev.sonde.common.ShellWords;
import dev.sonde.examples.Bookshop;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.fleet.symbols.CodeTables;
import dev.sonde.record.target.AgentJar;
import dev.sonde.report.page.FleetPage;
import dev.sonde.report.text.Printable;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;

/** Runs two releases of the bookshop on several JVMs, which report to a collector in this process. */
final class FleetDemo {
    private static final int INSTANCES = 3;
    private static final Duration LENGTH = Duration.ofSeconds(15);

    private FleetDemo() {}

    /** @param sonde shows and runs a command, and gives its exit code */
    static int run(Path out, List<String> flags, ToIntFunction<List<String>> sonde, Output output)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(out, "fleet");
        Path data = folder.resolve("data");
        output.step("Compiling two releases of a bookshop in " + Printable.line(folder.toString()));
        List<Bookshop> releases = List.of(Bookshop.build(folder, "1.0", false), Bookshop.build(folder, "1.1", true));
        output.step("Release 1.1 adds the same work to browse, which is 4 in 5 executions, and to checkout.");
        try (Collector collector =
                new Collector(StoreOptions.of(data), Access.local(0), new FleetPage(), notice -> {}, output::warn)) {
            String server = collector.url().toString();
            List<List<String>> commands = new ArrayList<>();
            for (Bookshop release : releases) {
                String agent = "-javaagent:" + AgentJar.locate() + "=server=" + server + ",app=bookshop,release="
                        + release.name() + ",interval=5ms,slice=100%";
                commands.addAll(Collections.nCopies(INSTANCES, release.command(agent, LENGTH)));
                output.line(Printable.line(
                        "$ " + ShellWords.join(commands.get(commands.size() - 1)) + "  # " + INSTANCES + " times"));
            }
            Bookshop.runAll(commands, LENGTH.plusMinutes(1), folder);
            for (Bookshop release : releases) {
                CodeTables tables = new CodeTables(new CodeHash(""), owner -> true);
                tables.add(release.classes());
                for (FleetWire.CodeTable part : tables.parts("bookshop", release.name())) {
                    new CollectorClient(server, "", output::warn).send(part);
                }
            }
            List<String> diff = new ArrayList<>(List.of(
                    "fleet", "diff", "--server", server, "--app", "bookshop", "--before", "1.0", "--after", "1.1"));
            diff.addAll(flags);
            int exitCode = sonde.applyAsInt(diff);
            output.line(Printable.line("To ask more, or to see the pages: "
                    + ShellWords.join(List.of("sonde", "serve", "--data", data.toString()))));
            return exitCode == ExitCode.GATE_FAILED ? ExitCode.DONE : exitCode;
        }
    }
}
