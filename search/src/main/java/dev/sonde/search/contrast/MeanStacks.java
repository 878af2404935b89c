package dev.sonde.search.contrast;

import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.search.trial.Observation;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stacks of a mean slow request and of a mean fast one, with their cost in the event's unit. */
public record MeanStacks(Event event, Map<Stack, Double> slow, Map<Stack, Double> fast) {
    /** The recording in a search's folder that holds them, as these two use cases. */
    public static final String FILE = "stacks.sonde";

    public static final String SLOW = "slow";
    public static final String FAST = "fast";

    public static MeanStacks of(SlowAndFastTraces split, Event event) {
        return new MeanStacks(event, mean(split.slow().values(), event), mean(List.of(split.fast()), event));
    }

    /** Each group weighs the same, as in the contrast. */
    private static Map<Stack, Double> mean(Collection<List<Observation>> groups, Event event) {
        double unit = event.unit().equals(Event.NANOSECONDS) ? 1e6 : 1;
        Map<Stack, Double> mean = new HashMap<>();
        for (List<Observation> group : groups) {
            double weight = unit / group.size() / groups.size();
            for (Observation one : group) {
                one.trace().stacks(event).forEach((stack, cost) -> mean.merge(stack, weight * cost, Double::sum));
            }
        }
        return mean;
    }

    public void writeTo(OutputStream out) {
        RecordingWriter writer = new RecordingWriter(out, 0);
        writer.declare(event);
        writer.warn("These are the means of a search's slow and fast requests, so each stack counts as one sample.");
        slow.forEach((stack, cost) -> writer.sample(sample(stack, SLOW, cost)));
        fast.forEach((stack, cost) -> writer.sample(sample(stack, FAST, cost)));
        writer.finish();
    }

    private Sample sample(Stack stack, String side, double cost) {
        return new Sample(event, stack, "", side, Sample.NO_TIME, 0, 1, cost);
    }
}
