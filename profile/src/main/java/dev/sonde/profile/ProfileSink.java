package dev.sonde.profile;

import java.nio.ByteBuffer;

/**
 * Receives a profile as it is read, so that no reader has to hold one whole. Items come roughly, but not strictly, in
 * order of time. Readers hand out the same {@link Stack} instance again where they can.
 */
public interface ProfileSink {
    void sample(Sample sample);

    /**
     * Lets readers skip the work for samples that would be thrown away. It is a hint: they may still come, and their
     * event is listed in {@link ProfileInfo#events} either way. The answer may change while a profile is read.
     */
    default boolean wants(Event event) {
        return true;
    }

    /**
     * Whether it wants an attach's early samples, from before the probes were in place, instead of the recording that
     * follows them. They are a profile of their own, since no executions, calls or metrics go with them and their
     * inlined methods may be wrong.
     */
    default boolean wantsEarly() {
        return false;
    }

    /**
     * What a recording has said so far about its code, ahead of the samples that it concerns. It serves sinks that
     * assign blame as they read; others take the scope from the {@link ProfileInfo} afterwards.
     */
    default void scope(CodeScope scope) {}

    default void operations(Operations operations) {}

    default void outcomes(Outcomes outcomes) {}

    default void unowned(Unowned unowned) {}

    default void spending(Spending spending) {}

    default void repeats(Repeats repeats) {}

    default void execution(Execution execution) {}

    default void calls(Calls calls) {}

    default void branches(BranchCount count) {}

    /** The bytes must not be changed. */
    default void classFile(String className, ByteBuffer content) {}

    default void mark(Mark mark) {}

    default void setup(Setup setup) {}

    default void readings(Readings readings) {}

    default void occurrences(Occurrences occurrences) {}
}
