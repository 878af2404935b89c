package dev.sonde.common.io;

import java.nio.file.Path;

/** The heap ran out while a file was read. It stays an error, since the same file may be fine with more memory. */
public final class InputTooLargeError extends OutOfMemoryError {
    private static final long serialVersionUID = 1;

    InputTooLargeError(Path file) {
        super(file + " is too large to read in the " + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB of memory that Sonde has. Split or shorten it, or give Sonde more, for example with"
                + " SONDE_OPTS=-Xmx4g.");
    }
}
