package dev.sonde.profile;

/**
 * One level of a stack.
 *
 * @param line the source line, or 0 if unknown
 * @param bci the bytecode index, or 0 if unknown
 */
public record Frame(Method method, int line, int bci, FrameType type) {
    /** Written out for the same reason as a method's. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Frame frame
                && line == frame.line
                && bci == frame.bci
                && type == frame.type
                && method.equals(frame.method);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * (31 * method.hashCode() + line) + bci) + type.hashCode();
    }
}
