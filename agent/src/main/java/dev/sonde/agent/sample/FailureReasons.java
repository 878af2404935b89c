package dev.sonde.agent.sample;

import java.io.IOException;

/** Words for why a sampler failed, which go into a warning. */
final class FailureReasons {
    private FailureReasons() {}

    /** The agent and async-profiler put a plain reason into these two kinds. Of any other, the class is part of the reason. */
    static String of(Throwable failure) {
        boolean plain = failure.getClass() == IOException.class || failure instanceof IllegalStateException;
        return plain && failure.getMessage() != null ? failure.getMessage() : failure.toString();
    }
}
