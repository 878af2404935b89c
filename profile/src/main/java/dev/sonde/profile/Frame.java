package dev.sonde.profile;

/**
 * One level of a stack.
 *
 * @param line the source line, or 0 if unknown
 * @param bci the bytecode index, or 0 if unknown
 */
public record Frame(Method method, int line, int bci, FrameType type) {}
