package dev.sonde.record.doctor;

import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param check a name that scripts may rely on
 * @param detail what was found, and what is lost by it
 */
public record CheckResult(
        String check,
        Status status,
        String detail,
        @Nullable String remedy) {
    /** {@code LIMITED} loses a feature or some precision; {@code FAILED} means that nothing can be recorded. */
    @EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
    public enum Status {
        OK,
        LIMITED,
        FAILED
    }

    static CheckResult ok(String check, String detail) {
        return new CheckResult(check, Status.OK, detail, null);
    }

    static CheckResult limited(String check, String detail, String remedy) {
        return new CheckResult(check, Status.LIMITED, detail, remedy);
    }

    static CheckResult failed(String check, String detail, String remedy) {
        return new CheckResult(check, Status.FAILED, detail, remedy);
    }
}
