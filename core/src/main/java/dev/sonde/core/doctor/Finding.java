package dev.sonde.core.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param check a name that scripts may rely on
 * @param detail what was found, and what is lost by it
 */
public record Finding(
        String check,
        Status status,
        String detail,
        @Nullable String remedy) {
    /** {@code LIMITED} loses a feature or some precision; {@code FAILED} means that nothing can be recorded. */
    public enum Status {
        OK,
        LIMITED,
        FAILED
    }

    static Finding ok(String check, String detail) {
        return new Finding(check, Status.OK, detail, null);
    }

    static Finding limited(String check, String detail, String remedy) {
        return new Finding(check, Status.LIMITED, detail, remedy);
    }

    static Finding failed(String check, String detail, String remedy) {
        return new Finding(check, Status.FAILED, detail, remedy);
    }
}
