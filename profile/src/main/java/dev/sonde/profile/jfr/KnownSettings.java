package dev.sonde.profile.jfr;

/**
 * What is known of a sampler from outside its chunks, for those that do not say it themselves. 0 stands for unknown.
 *
 * @param cpuNanos the interval of CPU samples
 * @param timerSampleNanos what a sample of async-profiler's CPU timers stands for, whatever their interval
 * @param bySonde whether Sonde's agent started the sampler, which then samples every thread all the time
 */
public record KnownSettings(long cpuNanos, long timerSampleNanos, long wallNanos, long lockNanos, boolean bySonde) {
    public static final KnownSettings NONE = ofInterval(0);

    /** For a sampler with one interval, whichever clock it samples. */
    public static KnownSettings ofInterval(long nanos) {
        return new KnownSettings(nanos, 0, nanos, 0, false);
    }
}
