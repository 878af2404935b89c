package dev.sonde.agent.sample;

/** For a plan that asks for no stacks, and a JVM in which no sampler starts. */
public final class NoSampler implements Sampler {
    @Override
    public Chunks drain(boolean last) {
        return Chunks.NONE;
    }

    @Override
    public long ticks() {
        return System.nanoTime();
    }

    @Override
    public void close() {}
}
