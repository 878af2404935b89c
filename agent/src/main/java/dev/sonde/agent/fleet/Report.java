package dev.sonde.agent.fleet;

import dev.sonde.wire.ClassNames;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Slice;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One upload in the making. Every name that it holds passes through here, where a key replaces it with its hash. */
final class Report {
    private static final int MAX_FRAMES = 200_000;

    /** A frame of a stack. */
    record Place(ProbedCode.Name method, int line) {}

    private record Node(int parent, int method, int line) {}

    private record Key(FleetWire.Stack.Kind kind, int node) {}

    private final ProbedCode code;
    private final Predicate<String> included;
    private final FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder();
    private final Map<ProbedCode.Name, Integer> methods = new HashMap<>();
    private final Map<Node, Integer> nodes = new HashMap<>();
    private final Map<Group, Map<Key, long[]>> stacks = new HashMap<>();

    Report(ProbedCode code, Predicate<String> included) {
        this.code = code;
        this.included = included;
    }

    void lose(String what, long count) {
        if (count > 0) {
            upload.putLosses(what, upload.getLossesOrDefault(what, 0) + count);
        }
    }

    /** Takes frames with the innermost first. */
    int node(List<Place> frames) {
        int node = 0;
        for (int depth = frames.size() - 1; depth >= 0; depth--) {
            int method = index(frames.get(depth).method);
            if (method >= 0) {
                Node next = new Node(node, method, Math.max(0, frames.get(depth).line));
                if (!nodes.containsKey(next)) {
                    if (nodes.size() >= MAX_FRAMES) {
                        lose("stacks were cut short, since an upload held 200,000 frames", 1);
                        break;
                    }
                    nodes.put(next, nodes.size() + 1);
                    upload.addFrameParents(node).addFrameMethods(method).addFrameLines(next.line);
                }
                node = nodes.getOrDefault(next, 0);
            }
        }
        return node;
    }

    void add(Group group, FleetWire.Stack.Kind kind, int node, long count, long nanos) {
        long[] sum = stacks.computeIfAbsent(group, absent -> new HashMap<>())
                .computeIfAbsent(new Key(kind, node), absent -> new long[2]);
        sum[0] += count;
        sum[1] += nanos;
    }

    void addCall(Group group, StackTraceElement[] stack) {
        List<Place> frames = Arrays.stream(stack)
                .filter(frame -> !ClassNames.isPlatform(frame.getClassName()))
                .map(frame -> new Place(
                        new ProbedCode.Name(frame.getClassName(), frame.getMethodName(), ""), frame.getLineNumber()))
                .toList();
        add(group, FleetWire.Stack.Kind.CALL, node(frames), 1, 0);
    }

    /** Its text is a frame without a class, and so is left out under a key. */
    void addOutcall(Group group, Wire.Outcall outcall) {
        List<Place> frames = new ArrayList<>(List.of(new Place(new ProbedCode.Name("", outcall.getText(), ""), 0)));
        if (outcall.hasSite()) {
            Wire.StackLine site = outcall.getSite();
            frames.add(new Place(new ProbedCode.Name(site.getClassName(), site.getMethod(), ""), site.getLine()));
        }
        add(
                group,
                outcall.getHttp() ? FleetWire.Stack.Kind.HTTP : FleetWire.Stack.Kind.SQL,
                node(frames),
                outcall.getCalls(),
                outcall.getNanos());
    }

    /** -1 for a method that is left out: a hidden class's, or with a key one that no code table can name. */
    private int index(ProbedCode.Name name) {
        return methods.computeIfAbsent(name, absent -> {
            boolean platform = ClassNames.isPlatform(name.owner());
            if ((platform && code.hash.isKeyed())
                    || name.owner().contains("0x0")
                    || name.owner().contains("$$Lambda")) {
                return -1;
            }
            FleetWire.Method.Builder method = FleetWire.Method.newBuilder()
                    .setId(code.hash.ofMethod(name.owner(), name.name(), name.signature()))
                    .setProbed(!platform && !name.signature().isEmpty() && included.test(name.owner()));
            if (!code.hash.isKeyed()) {
                method.setOwner(name.owner()).setName(name.name()).setSignature(name.signature());
            }
            return upload.addMethods(method).getMethodsCount() - 1;
        });
    }

    /** Takes what the groups have gathered under the present slice, and leaves them empty. */
    FleetWire.Upload.Builder finish(Groups groups, Predicate<String> isMethod) {
        Slice slice = code.slice;
        lose(
                "executions are under the name (other), since there were more than 500 use cases and cohorts",
                groups.overflows.sumThenReset());
        for (Group group : groups.all()) {
            FleetWire.Group.Builder out = FleetWire.Group.newBuilder();
            group.drainTo(out);
            StepSums sums = group.sums;
            group.sums = new StepSums();
            // A method that was running during a redraw, or whose class could not be changed, may have an old probe.
            sums.writeTo(
                    out,
                    number -> slice.holds(
                                    code.hash.bucketOfClass(code.name(number).owner()))
                            ? index(code.name(number))
                            : -1);
            stacks.getOrDefault(group, Map.of())
                    .forEach((key, sum) -> out.addStacks(FleetWire.Stack.newBuilder()
                            .setKind(key.kind)
                            .setNode(key.node)
                            .setCount(sum[0])
                            .setAmount(sum[1])));
            if (out.getExecutionsCount() + out.getMeasured() + out.getStacksCount() == 0) {
                groups.dropIfCrowded(group);
                continue;
            }
            if (code.hash.isKeyed() && isMethod.test(group.useCase)) {
                int dot = group.useCase.lastIndexOf('.');
                out.setUseCaseMethod(
                        code.hash.ofMethod(group.useCase.substring(0, dot), group.useCase.substring(dot + 1), ""));
            } else {
                out.setUseCase(group.useCase);
            }
            upload.addGroups(out.setCohort(group.cohort));
        }
        return upload.setInclusion(slice.inclusion()).setSlice(slice.bits());
    }
}
