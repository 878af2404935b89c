package dev.sonde.cli;

import dev.sonde.app.Secret;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that names a collector. */
final class CollectorOptions {
    @Option(names = "--server", paramLabel = "URL", description = "The collector (default: http://127.0.0.1:4141).")
    private String server = "http://127.0.0.1:4141";

    @Option(names = "--token-file", paramLabel = "FILE", description = "Its read token (default: SONDE_READ_TOKEN).")
    private @Nullable Path tokenFile;

    CollectorClient client(Output output) {
        return new CollectorClient(
                server, Secret.read(tokenFile, "SONDE_READ_TOKEN"), warning -> output.warn(Printable.line(warning)));
    }

    /** Another {@code fleet} command for the same collector. */
    List<String> command(String name, String... more) {
        List<String> words = new ArrayList<>(List.of("sonde", "fleet", name, "--server", server));
        if (tokenFile != null) {
            words.addAll(List.of("--token-file", tokenFile.toString()));
        }
        words.addAll(List.of(more));
        return words;
    }
}
