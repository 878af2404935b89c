package dev.sonde.profile.format;

import dev.sonde.common.InputException;
import java.nio.file.Path;

/** The refusal of a file that is no profile. */
final class UnknownFormat {
    private UnknownFormat() {}

    static InputException of(Path file, String predicate) {
        return new InputException(file + " " + predicate + ". Give a profile: a .sonde or JFR recording, pprof,"
                + " collapsed stacks or the output of perf script.");
    }
}
