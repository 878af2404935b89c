package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;

/** For a plan that asks for no stacks. */
final class NoSampler implements Sampler {
    @Override
    public ByteString drain(boolean last) {
        return ByteString.EMPTY;
    }

    @Override
    public long ticks() {
        return System.nanoTime();
    }

    @Override
    public void close() {}
}
