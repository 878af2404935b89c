package dev.sonde.profile;

import dev.sonde.wire.Protocol;

/**
 * How often control passed one place in a method.
 *
 * @param instruction counted from 0 in the method's code, or {@link #ENTRY}
 * @param outlet {@link #RUNS}; or 0 for going on to the next instruction; or for a switch, 1 for its default and from 2
 *     for its cases in order
 */
public record BranchCount(Method method, int instruction, int outlet, long count) {
    public static final int ENTRY = Protocol.ENTRY;
    public static final int RUNS = Protocol.RUNS;

    public BranchCount times(long other) {
        return new BranchCount(method, instruction, outlet, other);
    }
}
