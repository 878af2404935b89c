package dev.sonde.app.traffic;

import dev.sonde.app.Progress;
import dev.sonde.http.replay.KeptSecrets;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SecretStore;
import dev.sonde.http.traffic.Origin;
import dev.sonde.report.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Carries the secrets of saved inputs from a search to its replays, through the user's {@link SecretStore}. */
public final class InputSecrets {
    private final SecretStore store = SecretStore.of(System.getenv());
    private final Origin origin;
    private final Progress progress;
    private boolean kept;
    private boolean failed;

    public InputSecrets(Origin origin, Progress progress) {
        this.origin = origin;
        this.progress = progress;
    }

    /** A search's results are worth having even where their secrets cannot be kept. */
    public void keep(Path file, SavedInput input, Map<String, String> flags) {
        KeptSecrets secrets = input.secrets(origin, flags);
        if (failed || (secrets.values().isEmpty() && flags.isEmpty())) {
            return;
        }
        try {
            store.keep(file, secrets, Instant.now());
            if (!kept) {
                progress.step(Printable.line("The results hold no secrets. Replays find them in " + store.folder()
                        + ", in files that only you can read."));
            }
            kept = true;
        } catch (IOException e) {
            failed = true;
            progress.warn("Secrets cannot be kept in " + store.folder() + " (" + e
                    + "), so a replay needs them in the environment. Set XDG_STATE_HOME to a folder of yours.");
        }
    }

    /** What a search kept for this file, unless that was for another server. */
    public Optional<KeptSecrets> find(Path file) {
        Optional<KeptSecrets> found = store.find(file, Instant.now());
        found.filter(secrets -> !secrets.areFor(origin))
                .ifPresent(secrets -> progress.warn("The secrets that were kept for this input are for "
                        + secrets.origin() + ", and are not sent to " + origin + "."));
        return found.filter(secrets -> secrets.areFor(origin));
    }
}
