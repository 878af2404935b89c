package dev.sonde.cli;

import dev.sonde.app.Secret;
import dev.sonde.common.InputException;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.fleet.symbols.CodeTables;
import dev.sonde.profile.Method;
import dev.sonde.profile.filter.Selection;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "symbols",
        description = "Give a collector a release's code table, which names the hashes that keyed agents send.",
        footer = {"", "Example:", "  sonde symbols --app shop --release 1.4 --key-file sonde.key target/shop.jar"})
final class SymbolsCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "The release's jars, wars or folders, with the jars inside them.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private CollectorOptions collector;

    @Option(names = "--app", required = true, paramLabel = "NAME", description = "The application.")
    private String app = "";

    @Option(names = "--release", required = true, paramLabel = "R", description = "The release.")
    private String release = "";

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "The agents' key (default: SONDE_KEY, or none). It is not sent.")
    private @Nullable Path keyFile;

    @Mixin
    private IncludeOptions include;

    @Mixin
    private Output output;

    private record Result(int classes, long methods, boolean keyed, List<String> unreadable) {}

    @Override
    public Integer call() throws IOException {
        String key = Secret.read(keyFile, "SONDE_KEY");
        if (!key.isEmpty() && key.length() < CodeHash.MIN_KEY_CHARS) {
            throw new InputException("The key has fewer than " + CodeHash.MIN_KEY_CHARS
                    + " characters, which agents refuse. Give the agents' key.");
        }
        CollectorClient client = collector.client(output);
        Selection probed = new Selection(null, List.of(), List.of(), include.packages(), 0, Long.MAX_VALUE);
        CodeTables tables = new CodeTables(new CodeHash(key), owner -> probed.includes(new Method(owner, "", "")));
        for (Path path : paths) {
            tables.add(path);
        }
        for (FleetWire.CodeTable part : tables.parts(app, release)) {
            client.send(part);
        }
        tables.unreadable().stream()
                .findFirst()
                .ifPresent(first -> output.warn(Printable.line(Amounts.plural(
                                tables.unreadable().size(), "file") + " could not be read, such as " + first + ".")));
        if (output.isJson()) {
            output.json(new Result(tables.classes(), tables.methods(), !key.isEmpty(), tables.unreadable()));
        } else {
            output.line(String.format(
                    Locale.ROOT,
                    "The collector has the names of %,d methods in %,d classes, %s.",
                    tables.methods(),
                    tables.classes(),
                    key.isEmpty() ? "for agents without a key" : "for agents with this key"));
        }
        return ExitCode.DONE;
    }
}
