package dev.sonde.cli;

import dev.sonde.app.method.MethodSubject;
import dev.sonde.common.InputException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin of a search that calls a method, and no server. */
final class MethodFlags {
    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "Search the one String or byte[] argument of this method, in a JVM of its own.")
    private @Nullable String method;

    @Option(names = "--classpath", paramLabel = "CP", description = "The class path of --method, as java takes it.")
    private @Nullable String classpath;

    @Option(names = "--seeds", paramLabel = "DIR", description = "Files that are ordinary arguments of --method.")
    private @Nullable Path seeds;

    /** Null for a search of a server. */
    @Nullable
    MethodSubject subject() {
        if (method == null && classpath == null && seeds == null) {
            return null;
        }
        if (method == null || classpath == null || seeds == null) {
            throw new InputException("--method, --classpath and --seeds go together. Give all three.");
        }
        return MethodSubject.of(RecordingFlags.methodName("--method", method), classpath, seeds);
    }
}
