package dev.sonde.app;

import dev.sonde.common.InputException;
import dev.sonde.wire.SecretFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tokens and keys, which come from a file or the environment and never from the command line. */
public final class Secret {
    private Secret() {}

    /** Empty if there is neither. One that is given but empty is an error, and not a way to do without. */
    public static String read(@Nullable Path file, String variable) {
        try {
            String secret = file == null ? System.getenv(variable) : SecretFiles.read(file);
            if (secret != null && secret.isBlank()) {
                throw new InputException((file == null ? variable : file) + " is empty. Put the secret in it.");
            }
            return secret == null ? "" : secret.strip();
        } catch (IOException e) {
            throw new InputException(file + " cannot be read as text (" + e + "). Check the path and the file.", e);
        }
    }
}
