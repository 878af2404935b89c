package dev.sonde.profile;

import java.util.Map;

/**
 * A place in the code, as results name it.
 *
 * @param file empty if unknown
 * @param line 0 if unknown
 */
public record Location(String method, String file, int line) {
    /** The source files are by class name. */
    public static Location of(Method method, int line, Map<String, String> sourceFiles) {
        return new Location(method.qualifiedName(), sourceFiles.getOrDefault(method.owner(), ""), line);
    }
}
