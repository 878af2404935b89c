package dev.sonde.cli;

import dev.sonde.app.fleet.SymbolsOperation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    private CollectorFlags collector;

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
    private IncludeFlags include;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException {
        output.print(SymbolsOperation.run(
                new SymbolsOperation.Options(collector.address(), app, release, paths, keyFile, include.packages()),
                output));
        return ExitCode.DONE;
    }
}
