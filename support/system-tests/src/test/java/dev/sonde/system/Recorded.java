package dev.sonde.system;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** A small recording, held whole. */
final class Recorded implements ProfileSink {
    final List<Sample> samples = new ArrayList<>();
    final List<Mark> marks = new ArrayList<>();
    final Map<String, Histogram> latencies = new HashMap<>();

    /** By use case and method, with a space between. */
    final Map<String, Long> calls = new HashMap<>();

    final ProfileInfo info;

    Recorded(Path file) {
        info = Profiles.read(file, this);
    }

    @Override
    public void sample(Sample sample) {
        samples.add(sample);
    }

    @Override
    public void operations(Operations operations) {
        latencies
                .computeIfAbsent(operations.useCase(), name -> new Histogram(2))
                .add(operations.latencyNanos());
    }

    @Override
    public void calls(Calls counted) {
        calls.merge(counted.useCase() + " " + counted.method().shortName(), counted.count(), Long::sum);
    }

    @Override
    public void mark(Mark mark) {
        marks.add(mark);
    }

    /** The samples of an event that have the method, named without its package, on their stack. */
    List<Sample> in(Event event, String method) {
        return samples.stream()
                .filter(sample -> sample.event().equals(event))
                .filter(sample -> sample.stack().frames().stream()
                        .anyMatch(frame -> frame.method().shortName().equals(method)))
                .toList();
    }

    double total(Event event, String method) {
        return in(event, method).stream().mapToDouble(Sample::value).sum();
    }
}
