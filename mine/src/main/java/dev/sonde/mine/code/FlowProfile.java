package dev.sonde.mine.code;

import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gathers what graphs are made of. Samples wait for the end, when it is known which classes have code to charge them to. */
final class FlowProfile implements ProfileSink {
    record Key(Event event, Stack stack) {}

    record Sum(long samples, double value) {
        Sum plus(Sum other) {
            return new Sum(samples + other.samples, value + other.value);
        }
    }

    final Map<Key, Sum> samples = new LinkedHashMap<>();
    final Map<String, ByteBuffer> classFiles = new HashMap<>();

    /** The summed count of each branch. A key is the branch with its own count set to 0. */
    final Map<BranchCount, Long> counts = new LinkedHashMap<>();

    @Override
    public void sample(Sample sample) {
        Sum sum = new Sum(sample.count(), Math.max(0, sample.value()));
        samples.merge(new Key(sample.event(), sample.stack()), sum, Sum::plus);
    }

    @Override
    public void classFile(String className, ByteBuffer content) {
        classFiles.putIfAbsent(className, content);
    }

    @Override
    public void branches(BranchCount one) {
        counts.merge(one.times(0), one.count(), Long::sum);
    }
}
