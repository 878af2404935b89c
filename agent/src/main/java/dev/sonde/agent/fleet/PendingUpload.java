package dev.sonde.agent.fleet;

import com.google.protobuf.ByteString;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.ClassNames;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One upload in the making. Every name that it holds passes through here, where a key replaces it with its hash. */
final class PendingUpload {
    static final String FULL = ", since the agent's share of the heap was used up";

    /** A method's message, its key and its place in the map, beside its texts. */
    private static final int METHOD_BYTES = 130;

    /** A stack's sum with its key, its place in the map and its message. */
    private static final int STACK_BYTES = 140;

    private static final int LEFT_OUT = -1;
    private static final int NO_ROOM = -2;

    /** Stands for the stacks that there is no room for. */
    private static final ProbedCode.Name OTHER = new ProbedCode.Name("", "(other)", "");

    /** A frame of a stack. */
    record Place(ProbedCode.Name method, int line) {}

    private final ProbedCode code;
    private final Predicate<String> included;
    private final FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder();
    private final Map<ProbedCode.Name, Integer> methods = new HashMap<>();
    private final UploadFrames nodes = new UploadFrames(upload);
    private final Map<Group, Map<Long, long[]>> stacks = new HashMap<>();

    private final HeapBudget budget;

    /**
     * The budgets of stacks and of steps each leave some room to the other, and to statements and outbound calls, which
     * come last.
     */
    private final HeapBudget stackBudget;

    private final HeapBudget stepBudget;
    private boolean refusedStacks;
    private boolean refusedSteps;

    /** The budget is its own, and is closed when it is finished. */
    PendingUpload(ProbedCode code, Predicate<String> included, HeapBudget budget) {
        this.budget = budget;
        this.stackBudget = budget.part(85);
        this.stepBudget = budget.part(60);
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
        return node(frames, stackBudget);
    }

    private int node(List<Place> frames, HeapBudget from) {
        int node = 0;
        for (int depth = frames.size() - 1; depth >= 0; depth--) {
            int method = index(withoutFolders(frames.get(depth).method), from);
            if (method != LEFT_OUT) {
                node = method == NO_ROOM ? -1 : nodes.child(node, method, Math.max(0, frames.get(depth).line), from);
                if (node < 0) {
                    // The stack is not cut short, since its outer frames would be taken for the place where the time
                    // was spent.
                    return otherNode();
                }
            }
        }
        return node;
    }

    /** A native frame without a symbol bears the path of its library, which tells of the machine. */
    private static ProbedCode.Name withoutFolders(ProbedCode.Name name) {
        return name.owner().isEmpty() && name.name().startsWith("/")
                ? new ProbedCode.Name("", name.name().substring(name.name().lastIndexOf('/') + 1), name.signature())
                : name;
    }

    private int otherNode() {
        refusedStacks = true;
        lose("stacks, statements or outbound calls are under the name (other)" + FULL, 1);
        HeapBudget always = HeapBudget.of(Integer.MAX_VALUE);
        int method = index(OTHER, always);
        return method == LEFT_OUT ? 0 : nodes.child(0, method, 0, always);
    }

    /** Makes room for one more method in a group's steps. */
    boolean admitStep(int number) {
        ProbedCode.Name name = code.name(number);
        refusedSteps |= !stepBudget.reserve(StepSums.SUM_BYTES) || (name != null && index(name, stepBudget) == NO_ROOM);
        return !refusedSteps;
    }

    /** After one refusal it takes no execution, since taking only those that need no room would favour the common paths. */
    boolean refusesSteps() {
        return refusedSteps;
    }

    /** Whether it has refused something, or is about to. */
    boolean isCrowded() {
        return refusedStacks || refusedSteps || budget.usedPercent() > 70;
    }

    void add(Group group, FleetWire.Stack.Kind kind, int node, long count, long nanos) {
        boolean sampled = kind != FleetWire.Stack.Kind.SQL && kind != FleetWire.Stack.Kind.HTTP;
        Map<Long, long[]> sums = stacks.computeIfAbsent(group, absent -> new HashMap<>());
        Long key = key(kind, node);
        if (!sums.containsKey(key) && !(sampled ? stackBudget : budget).reserve(STACK_BYTES)) {
            // The group reserved room for this key when it was created.
            key = key(kind, otherNode());
        }
        long[] sum = sums.computeIfAbsent(key, absent -> new long[2]);
        sum[0] += count;
        sum[1] += nanos;
    }

    private static long key(FleetWire.Stack.Kind kind, int node) {
        return (long) kind.getNumber() << Integer.SIZE | node;
    }

    void addCall(Group group, StackTraceElement[] stack) {
        List<Place> frames = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (!ClassNames.isPlatform(frame.getClassName())) {
                frames.add(new Place(
                        new ProbedCode.Name(frame.getClassName(), frame.getMethodName(), ""), frame.getLineNumber()));
            }
        }
        add(group, FleetWire.Stack.Kind.CALL, node(frames), 1, 0);
    }

    /** Its text is a frame without a class, and so is left out under a key. */
    void addOutcall(Group group, Wire.Outcall outcall) {
        // Added to timed calls of the same text, these would make their time look short.
        String text = outcall.getNanos() == 0 ? outcall.getText().concat(" (not timed)") : outcall.getText();
        List<Place> frames = new ArrayList<>(List.of(new Place(new ProbedCode.Name("", text, ""), 0)));
        if (outcall.hasSite()) {
            Wire.StackLine site = outcall.getSite();
            frames.add(new Place(new ProbedCode.Name(site.getClassName(), site.getMethod(), ""), site.getLine()));
        }
        add(
                group,
                outcall.getHttp() ? FleetWire.Stack.Kind.HTTP : FleetWire.Stack.Kind.SQL,
                node(frames, budget),
                outcall.getCalls(),
                outcall.getNanos());
    }

    /**
     * The method's place in the upload. A hidden class's method is left out, and with a key so is one that no code
     * table can name.
     */
    private int index(ProbedCode.Name name, HeapBudget from) {
        Integer known = methods.get(name);
        if (known != null) {
            return known;
        }
        boolean platform = ClassNames.isPlatform(name.owner());
        boolean leftOut = (platform && code.hash.isKeyed())
                || name.owner().contains("0x0")
                || name.owner().contains("$$Lambda");
        if (!from.reserve(METHOD_BYTES
                + HeapBudget.bytesOf(name.owner())
                + HeapBudget.bytesOf(name.name())
                + HeapBudget.bytesOf(name.signature()))) {
            return leftOut ? LEFT_OUT : NO_ROOM;
        }
        if (leftOut) {
            methods.put(name, LEFT_OUT);
            return LEFT_OUT;
        }
        FleetWire.Method.Builder method = FleetWire.Method.newBuilder()
                .setId(code.hash.ofMethod(name.owner(), name.name(), name.signature()))
                .setProbed(!platform && !name.signature().isEmpty() && included.test(name.owner()));
        if (!code.hash.isKeyed()) {
            method.setOwner(name.owner()).setName(name.name()).setSignature(name.signature());
        }
        int index = upload.addMethods(method).getMethodsCount() - 1;
        methods.put(name, index);
        return index;
    }

    /** Takes what the groups have gathered under the present slice, and leaves them empty. */
    FleetWire.Upload.Builder finish(Groups groups, Predicate<String> isMethod) {
        budget.close();
        BitSet held = code.heldBuckets();
        lose("uploads hold less of the code than their slice" + FULL, code.hasGivenUp() ? 1 : 0);
        lose(
                "executions are under the name (other), since there were more than 500 use cases and cohorts, or more than the agent's share of the heap holds",
                groups.overflows.sumThenReset());
        for (Group group : groups.all()) {
            FleetWire.Group.Builder out = FleetWire.Group.newBuilder();
            group.drainTo(out);
            StepSums sums = group.sums;
            group.sums = new StepSums();
            // A method that was running during a redraw, or whose class could not be changed, may have an old probe.
            sums.writeTo(out, number -> {
                ProbedCode.Name name = held.get(ProbedCode.bucketOf(number)) ? code.name(number) : null;
                return name == null ? LEFT_OUT : methods.getOrDefault(name, LEFT_OUT);
            });
            stacks.getOrDefault(group, Map.of())
                    .forEach((key, sum) -> out.addStacks(FleetWire.Stack.newBuilder()
                            .setKindValue((int) (key >>> Integer.SIZE))
                            .setNode(key.intValue())
                            .setCount(sum[0])
                            .setAmount(sum[1])));
            group.times.makeUpIn(out);
            if (out.getExecutionsCount()
                            + out.getMeasured()
                            + out.getStacksCount()
                            + out.getStatusClassesCount()
                            + out.getUnanswered()
                    == 0) {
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
        return upload.setInclusion(code.slice().inclusion()).setSlice(ByteString.copyFrom(held.toByteArray()));
    }
}
