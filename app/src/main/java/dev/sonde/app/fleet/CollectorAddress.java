package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.app.Secret;
import dev.sonde.fleet.server.CollectorClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names a collector.
 *
 * @param tokenFile holds its read token; without it, the variable SONDE_READ_TOKEN does
 */
public record CollectorAddress(String server, @Nullable Path tokenFile) {
    CollectorClient client(Progress progress) {
        return new CollectorClient(server, Secret.read(tokenFile, "SONDE_READ_TOKEN"), progress::warn);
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
