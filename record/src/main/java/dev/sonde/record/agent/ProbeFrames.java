package dev.sonde.record.agent;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Stack;
import java.util.List;

/** The frames that the agent adds to the host's stacks. Injected code enters the agent through one class only. */
public final class ProbeFrames {
    private static final String PROBES = "java.lang.SondeProbes";

    private ProbeFrames() {}

    /** The stack down to the probed method: without its outermost probe, and all that this called. */
    public static Stack cutFrom(Stack stack) {
        List<Frame> frames = stack.frames();
        for (int i = frames.size() - 1; i >= 0; i--) {
            if (frames.get(i).method().owner().equals(PROBES)) {
                return new Stack(frames.subList(i + 1, frames.size()));
            }
        }
        return stack;
    }
}
