package dev.sonde.profile.format;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.pprof.Pprof;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Turns a pprof sample, which has a value for each sample type, into one sample for each event. */
final class PprofSamples {
    private final PprofTables tables;
    private final ProfileSink sink;
    private final List<Event> types;

    /** For each type, the one that counts its observations, or -1. */
    private final int[] counters;

    private final long[] periods;
    private final boolean[] repeated;

    PprofSamples(PprofTables tables, ProfileSink sink) throws IOException {
        this.tables = tables;
        this.sink = sink;
        types = tables.sampleTypes();
        counters = new int[types.size()];
        periods = new long[types.size()];
        repeated = new boolean[types.size()];
        for (int i = 0; i < types.size(); i++) {
            int before = i > 0 && countsSamples(types.get(i - 1)) ? i - 1 : -1;
            counters[i] = countsSamples(types.get(i)) ? i : before;
            periods[i] = tables.period(types.get(i));
            repeated[i] = types.indexOf(types.get(i)) < i;
        }
    }

    /**
     * Whether the type counts real samples. {@code alloc_objects} does not: it is scaled up from far fewer
     * observations.
     */
    private static boolean countsSamples(Event type) {
        return type.unit().equals(Event.SAMPLES.unit())
                && (type.name().equals(Event.SAMPLES.name()) || type.name().endsWith("_samples"));
    }

    /** The default one first: the one that the file names, or else the last. */
    List<Event> events() throws IOException {
        String named = tables.defaultSampleType();
        Set<Event> events = new LinkedHashSet<>();
        events.add(types.stream()
                .filter(type -> type.name().equals(named))
                .findFirst()
                .orElse(types.get(types.size() - 1)));
        events.addAll(types);
        return List.copyOf(events);
    }

    void emit(Pprof.Sample sample) throws IOException {
        long[] values =
                sample.getValueList().stream().mapToLong(Long::longValue).toArray();
        if (values.length != types.size()) {
            throw new InvalidProtocolBufferException(
                    "a sample has " + values.length + " values for " + types.size() + " sample types");
        }
        Stack stack = tables.stack(sample.getLocationIdList());
        String thread = label(sample, "thread");
        String useCase = label(sample, "useCase");
        for (int i = 0; i < values.length; i++) {
            if (values[i] < 0) {
                throw new InvalidProtocolBufferException(
                        "it has negative values, as the difference of two profiles does");
            }
            long counted = counters[i] >= 0 ? values[counters[i]] : periods[i] > 0 ? values[i] / periods[i] : 0;
            if ((values[i] > 0 || counted > 0) && !repeated[i]) {
                sink.sample(new Sample(
                        types.get(i), stack, thread, useCase, Sample.NO_TIME, 0, Math.max(1, counted), (double)
                                values[i]));
            }
        }
    }

    private String label(Pprof.Sample sample, String key) throws IOException {
        for (Pprof.Label label : sample.getLabelList()) {
            if (tables.string(label.getKey()).equals(key)) {
                return tables.string(label.getStr());
            }
        }
        return "";
    }
}
