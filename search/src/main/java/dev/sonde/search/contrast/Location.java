package dev.sonde.search.contrast;

import dev.sonde.profile.Frame;
import dev.sonde.record.agent.IncludedCode;

/**
 * A place in the code, as results name it.
 *
 * @param file empty if unknown
 * @param line 0 if unknown
 */
public record Location(String method, String file, int line) {
    public static Location of(Frame frame, IncludedCode code) {
        return new Location(frame.method().qualifiedName(), code.file(frame.method()), frame.line());
    }
}
