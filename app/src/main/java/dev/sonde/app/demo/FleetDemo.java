package dev.sonde.app.demo;

import dev.sonde.app.Progress;
import dev.sonde.app.fleet.CollectorAddress;
import dev.sonde.app.fleet.FleetDiffOperation;
import dev.sonde.app.fleet.FleetScope;
import dev.sonde.common.ShellWords;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffOptions;
import dev.sonde.examples.Bookshop;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.fleet.symbols.CodeTables;
import dev.sonde.record.target.AgentJar;
import dev.sonde.report.Answer;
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

/** Runs two releases of the bookshop on several JVMs, which report to a collector in this process. */
final class FleetDemo {
    private static final int INSTANCES = 3;
    private static final Duration LENGTH = Duration.ofSeconds(15);

    private FleetDemo() {}

    static Answer<Comparison> run(DemoOperation.Options options, Progress progress)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(options.out(), "fleet");
        Path data = folder.resolve("data");
        progress.step("Compiling two releases of a bookshop in " + Printable.line(folder.toString()));
        List<Bookshop> releases = List.of(Bookshop.build(folder, "1.0", false), Bookshop.build(folder, "1.1", true));
        progress.step("Release 1.1 adds the same work to browse, which is 4 in 5 executions, and to checkout.");
        try (Collector collector =
                new Collector(StoreOptions.of(data), Access.local(0), new FleetPage(), notice -> {}, progress::warn)) {
            String server = collector.url().toString();
            List<List<String>> commands = new ArrayList<>();
            for (Bookshop release : releases) {
                String agent = "-javaagent:" + AgentJar.locate() + "=server=" + server + ",app=bookshop,release="
                        + release.name() + ",interval=5ms,slice=100%";
                commands.addAll(Collections.nCopies(INSTANCES, release.command(agent, LENGTH)));
                options.audience()
                        .say(Printable.line("$ " + ShellWords.join(commands.get(commands.size() - 1)) + "  # "
                                + INSTANCES + " times"));
            }
            Bookshop.runAll(commands, LENGTH.plusMinutes(1), folder);
            for (Bookshop release : releases) {
                CodeTables tables = new CodeTables(new CodeHash(""), owner -> true);
                tables.add(release.classes());
                for (FleetWire.CodeTable part : tables.parts("bookshop", release.name())) {
                    new CollectorClient(server, "", progress::warn).send(part);
                }
            }
            options.showWithFlags(
                    "fleet", "diff", "--server", server, "--app", "bookshop", "--before", "1.0", "--after", "1.1");
            Answer<Comparison> answer = FleetDiffOperation.run(
                    new FleetDiffOperation.Options(
                            FleetScope.of(new CollectorAddress(server, null), "bookshop"),
                            FleetDiffOperation.Side.ofRelease("1.0"),
                            FleetDiffOperation.Side.ofRelease("1.1"),
                            DiffOptions.DEFAULT),
                    progress);
            options.audience().compared(answer);
            options.audience()
                    .say(Printable.line("To ask more, or to see the pages: "
                            + ShellWords.join(List.of("sonde", "serve", "--data", data.toString()))));
            return answer;
        }
    }
}
