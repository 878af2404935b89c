package dev.sonde.cli;

/** What scripts may rely on. */
final class ExitCode {
    static final int DONE = 0;
    static final int GATE_FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int TARGET_FAILED = 3;
    /** A fault of Sonde's own, which must not pass for a failed gate. The value is sysexits.h's EX_SOFTWARE. */
    static final int INTERNAL_ERROR = 70;

    private ExitCode() {}
}
