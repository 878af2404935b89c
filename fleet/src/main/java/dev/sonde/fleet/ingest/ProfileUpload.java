package dev.sonde.fleet.ingest;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.summary.Weight;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums any profile into the methods, frames and stacks of an upload, all outside use cases. */
final class ProfileUpload implements ProfileSink {
    private static final CodeHash HASH = new CodeHash("");
    /** Agents count work outside use cases as one execution for each period of this length. */
    private static final long TICK_MILLIS = 100;

    private static final int MAX_FRAMES = 1_000_000;

    private record Node(int parent, int method, int line) {}

    private record Key(Event event, int node) {}

    private final FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder();
    private final Map<Method, Integer> methods = new HashMap<>();
    private final Map<Node, Integer> nodes = new HashMap<>();
    private final Map<Stack, Integer> leaves = new HashMap<>();
    private final Map<Key, Weight> sums = new LinkedHashMap<>();

    @Override
    public void sample(Sample sample) {
        if (sample.value() > 0) {
            sums.computeIfAbsent(
                            new Key(sample.event(), leaves.computeIfAbsent(sample.stack(), this::node)),
                            absent -> new Weight())
                    .add(sample.count(), sample.value());
        }
    }

    private int node(Stack stack) {
        int node = 0;
        for (int depth = stack.frames().size() - 1; depth >= 0; depth--) {
            Frame frame = stack.frames().get(depth);
            int method = methods.computeIfAbsent(
                    frame.method(),
                    one -> upload.addMethods(FleetWire.Method.newBuilder()
                                            .setId(HASH.ofMethod(one.owner(), one.name(), one.signature()))
                                            .setOwner(one.owner())
                                            .setName(one.name())
                                            .setSignature(one.signature()))
                                    .getMethodsCount()
                            - 1);
            node = nodes.computeIfAbsent(
                    new Node(node, method, frame.line()),
                    next -> upload.addFrameParents(next.parent)
                            .addFrameMethods(next.method)
                            .addFrameLines(next.line)
                            .getFrameParentsCount());
        }
        if (nodes.size() > MAX_FRAMES) {
            throw RefusedRequest.tooLarge(
                    "The profile has more than the limit of a million distinct frames. Upload more often.");
        }
        return node;
    }

    /**
     * @param bare what a format's plain counts are of
     * @param each what one of those counts stands for, in that event's unit
     */
    FleetWire.Upload.Builder finish(Event bare, double each, String cohort, long durationMillis) {
        FleetWire.Group.Builder group = FleetWire.Group.newBuilder()
                .setCohort(cohort)
                .addLatencyNanos(0)
                .addExecutions(Math.max(1, durationMillis / TICK_MILLIS));
        boolean onlyCounts = sums.keySet().stream().allMatch(key -> key.event.equals(Event.SAMPLES));
        sums.forEach((key, sum) -> {
            FleetWire.Stack.Kind kind = kind(onlyCounts ? bare : key.event);
            if (kind != null) {
                group.addStacks(FleetWire.Stack.newBuilder()
                        .setKind(kind)
                        .setNode(key.node)
                        .setCount(onlyCounts && each == 1 ? 1 : sum.count())
                        .setAmount(Math.round(sum.value() * (onlyCounts ? each : 1))));
            } else if (!key.event.unit().equals(Event.SAMPLES.unit()) || onlyCounts) {
                upload.putLosses(
                        "uploads had samples of another kind than CPU time, wall time, allocated bytes or lock waits, which are not kept",
                        1);
            }
        });
        return upload.addGroups(group).setDurationMillis(durationMillis).setCohort(cohort);
    }

    private static FleetWire.Stack.@Nullable Kind kind(Event event) {
        String name = event.name();
        if (event.unit().equals(Event.BYTES)) {
            return name.startsWith("alloc") ? FleetWire.Stack.Kind.ALLOC : null;
        }
        return !event.unit().equals(Event.NANOSECONDS)
                ? null
                : switch (name) {
                    case "cpu", "itimer" -> FleetWire.Stack.Kind.CPU;
                    case "wall" -> FleetWire.Stack.Kind.WALL;
                    case "lock", "delay" -> FleetWire.Stack.Kind.LOCK;
                    default -> null;
                };
    }
}
