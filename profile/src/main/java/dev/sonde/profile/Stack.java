package dev.sonde.profile;

import java.util.List;

/** An immutable call stack, innermost frame first. It keeps its hash, since stacks are the keys of most tables. */
public final class Stack {
    public static final Stack EMPTY = new Stack(List.of());

    /** Readers refuse deeper stacks. Samplers stop at 2,048 frames unless told otherwise. */
    public static final int MAX_DEPTH = 65_536;

    private final List<Frame> frames;
    private int hash;

    public Stack(List<Frame> frames) {
        this.frames = List.copyOf(frames);
    }

    public List<Frame> frames() {
        return frames;
    }

    @Override
    public boolean equals(Object other) {
        return other == this
                || (other instanceof Stack stack && hashCode() == stack.hashCode() && frames.equals(stack.frames));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = frames.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return frames.toString();
    }
}
