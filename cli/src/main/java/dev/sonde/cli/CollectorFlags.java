package dev.sonde.cli;

import dev.sonde.app.fleet.CollectorAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that names a collector. */
final class CollectorFlags {
    @Option(names = "--server", paramLabel = "URL", description = "The collector (default: http://127.0.0.1:4141).")
    private String server = "http://127.0.0.1:4141";

    @Option(names = "--token-file", paramLabel = "FILE", description = "Its read token (default: SONDE_READ_TOKEN).")
    private @Nullable Path tokenFile;

    CollectorAddress address() {
        return new CollectorAddress(server, tokenFile);
    }
}
