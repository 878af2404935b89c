package dev.sonde.profile;

/** How a frame's code was running. */
public enum FrameType {
    INTERPRETED,
    C1,
    /** Compiled by the optimising compiler, or by either where the sampler does not tell them apart. */
    COMPILED,
    INLINED,
    /** Java code of which the source does not say more. */
    JAVA,
    NATIVE,
    KERNEL
}
