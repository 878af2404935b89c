package dev.sonde.core.profile;

/**
 * Receives a profile as it is read, so that no reader has to hold one whole. Items come roughly, but not strictly, in
 * order of time. Readers hand out the same {@link Stack} instance again where they can.
 */
public interface ProfileSink {
    void sample(Sample sample);

    default void operations(Operations operations) {}

    default void calls(Calls calls) {}

    default void mark(Mark mark) {}
}
