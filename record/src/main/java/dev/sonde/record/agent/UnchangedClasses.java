package dev.sonde.record.agent;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The included classes that an attach has left as they were. The agent describes one only when a stack passes through it,
 * and has it compiled anew only when samples show it to be hot. Each is handed out once for either purpose.
 */
final class UnchangedClasses {
    /** Below these, samples in the wrong inlined method cannot change a ranking. */
    private static final int HOT_SAMPLES = 3;

    private static final double HOT_SHARE = 0.01;

    /** Binary names, by the stable names that frames have. */
    private final Map<String, String> undescribed = new HashMap<>();

    private final Map<String, String> withOldCode = new HashMap<>();
    private final Set<String> included = new HashSet<>();

    void add(Wire.WovenClass woven) {
        String owner = ownerOf(woven.getName());
        if (included.add(owner) && woven.getUnchanged()) {
            withOldCode.put(owner, woven.getName());
            undescribed.put(owner, woven.getName());
        }
    }

    private static String ownerOf(String className) {
        return Method.ofJava(className, "", "").owner();
    }

    /** Those in the stacks that the agent walked by itself. */
    List<String> takeUndescribed(Wire.BatchOrBuilder batch) {
        Stream<Wire.StackLine> lines = Stream.concat(
                Stream.concat(
                                batch.getWaitsList().stream().map(Wire.Wait::getStack),
                                batch.getParkedStacksMap().values().stream())
                        .flatMap(stack -> stack.getFramesList().stream()),
                batch.getOutcallsList().stream().map(Wire.Outcall::getSite));
        return take(
                undescribed, lines.map(Wire.StackLine::getClassName).distinct().map(UnchangedClasses::ownerOf));
    }

    List<String> takeUndescribed(List<AgentSample> samples) {
        return take(
                undescribed,
                samples.stream()
                        .flatMap(sample -> sample.stack().frames().stream())
                        .map(frame -> frame.method().owner()));
    }

    /** Those whose compiled code was running in any of the samples. */
    List<String> takeSampled(List<AgentSample> samples) {
        return take(withOldCode, running(samples).keySet().stream());
    }

    /** Those whose compiled code was running in a fair share of the samples. */
    List<String> takeHot(List<AgentSample> samples) {
        long all = samples.stream()
                .filter(sample -> sample.event().equals(Event.CPU))
                .mapToLong(AgentSample::count)
                .sum();
        double least = Math.max(HOT_SAMPLES, HOT_SHARE * (double) all);
        return take(
                withOldCode,
                running(samples).entrySet().stream()
                        .filter(one -> one.getValue() >= least)
                        .map(Map.Entry::getKey));
    }

    private static List<String> take(Map<String, String> from, Stream<String> owners) {
        return from.isEmpty()
                ? List.of()
                : owners.map(from::remove).filter(Objects::nonNull).toList();
    }

    private Map<String, Integer> running(List<AgentSample> samples) {
        Map<String, Integer> counts = new HashMap<>();
        for (AgentSample sample : samples) {
            String owner = sample.event().equals(Event.CPU)
                    ? holderOfRunningCode(sample.stack().frames())
                    : null;
            if (owner != null) {
                counts.merge(owner, sample.count(), Integer::sum);
            }
        }
        return counts;
    }

    /**
     * Only the innermost compiled method can be placed wrongly, since its callers stand at calls, which always have debug
     * information. Changing any class that was inlined into it throws its code away; the outermost has fewest other users.
     */
    private @Nullable String holderOfRunningCode(List<Frame> frames) {
        String holder = null;
        for (Frame frame : frames) {
            FrameType type = frame.type();
            if (type == FrameType.NATIVE || type == FrameType.KERNEL) {
                continue;
            }
            String owner = frame.method().owner();
            if (included.contains(owner) && !withOldCode.containsKey(owner)) {
                // That class was changed or loaded since the attach, so no code that holds a part of it is older.
                return null;
            }
            holder = withOldCode.containsKey(owner) ? owner : holder;
            if (type != FrameType.INLINED) {
                return type == FrameType.INTERPRETED ? null : holder;
            }
        }
        return null;
    }
}
