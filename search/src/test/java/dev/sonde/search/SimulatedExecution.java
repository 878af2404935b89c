package dev.sonde.search;

import dev.sonde.http.request.Request;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.search.trace.RequestCounts;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * One request inside a {@link SimulatedServer}. Its handler tells which methods ran and what each cost. They are all
 * called from {@code handle}. As in the real agent, calls and branches are exact, and stacks are sampled.
 */
public final class SimulatedExecution {
    private static final double SAMPLE_MILLIS = 2;
    private static final double MILLIS_PER_BRANCH = 5e-6;
    private static final String ENTRY = "handle";
    private static final Frame PARK =
            new Frame(Method.ofJava("jdk.internal.misc.Unsafe", "park", "(ZJ)V"), 0, 0, FrameType.JAVA);

    private record Step(Stack stack, double millis, boolean onCpu, double bytes) {}

    final Request request;
    /** What the same user has sent before in this trial. */
    final List<Request> before;

    int status = 200;
    boolean killsServer;

    private final SimulatedCode code;
    private final List<Step> steps = new ArrayList<>();
    private final Wire.Execution.Builder counts = Wire.Execution.newBuilder();

    SimulatedExecution(Request request, List<Request> before, SimulatedCode code) {
        this.request = request;
        this.before = before;
        this.code = code;
    }

    /** Time that no method accounts for. */
    void elapse(double millis) {
        steps.add(new Step(Stack.EMPTY, millis, true, 0));
    }

    /** A loop that runs for this long. */
    void compute(String method, double millis) {
        loop(method, Math.round(millis / MILLIS_PER_BRANCH));
    }

    void loop(String method, long turns) {
        count(method, 1, turns);
        steps.add(new Step(stack(code.frame(method)), (double) turns * MILLIS_PER_BRANCH, true, 0));
    }

    /** A loop in {@code caller} that does nothing but call a tiny method. */
    void callRepeatedly(String caller, String callee, long times) {
        loop(caller, times);
        count(callee, times, 0);
        steps.add(new Step(stack(code.frame(callee), code.frame(caller)), (double) times * MILLIS_PER_BRANCH, true, 0));
    }

    void sleep(String method, double millis) {
        count(method, 1, 0);
        steps.add(new Step(stack(PARK, code.frame(method)), millis, false, 0));
    }

    void allocate(String method, double bytes) {
        count(method, 1, 0);
        steps.add(new Step(stack(code.frame(method)), 0, true, bytes));
    }

    private void count(String method, long calls, long branches) {
        if (counts.getMethodsCount() == 0) {
            counts.addMethods(code.id(ENTRY)).addCalls(1).addBranches(1);
        }
        counts.addMethods(code.id(method)).addCalls(calls).addBranches(branches);
    }

    private Stack stack(Frame... inner) {
        List<Frame> frames = new ArrayList<>(List.of(inner));
        frames.add(code.frame(ENTRY));
        return new Stack(frames);
    }

    /** Slows every step by a factor, and stops the thread for a while in the last one. */
    void disturb(double factor, double pauseMillis) {
        steps.replaceAll(step -> new Step(step.stack, step.millis * factor, step.onCpu, step.bytes));
        steps.add(new Step(steps.get(steps.size() - 1).stack, pauseMillis, false, 0));
    }

    double millis() {
        return steps.stream().mapToDouble(Step::millis).sum();
    }

    Stack longestStack() {
        return steps.stream()
                .max(Comparator.comparingDouble(Step::millis))
                .orElseThrow()
                .stack();
    }

    /** What the agent has seen after this long. A step that is shorter than the interval is sampled only by chance. */
    RequestTrace trace(double untilMillis, Random random) {
        Map<Event, Map<Stack, Double>> stacks = new HashMap<>();
        double left = untilMillis;
        double cpuMillis = 0;
        int samples = 0;
        for (Step step : steps) {
            double millis = Math.min(left, step.millis);
            int taken = (int) (millis / SAMPLE_MILLIS + random.nextDouble());
            add(stacks, Event.WALL, step.stack, taken * SAMPLE_MILLIS);
            add(stacks, Event.CPU, step.stack, step.onCpu ? taken * SAMPLE_MILLIS : 0);
            add(stacks, Event.ALLOC, step.stack, step.bytes);
            left -= millis;
            cpuMillis += step.onCpu ? millis : 0;
            samples += taken;
        }
        return new RequestTrace(
                cpuMillis,
                steps.stream().mapToDouble(Step::bytes).sum(),
                new RequestCounts(List.of(counts.build()), code.included),
                stacks,
                samples);
    }

    private static void add(Map<Event, Map<Stack, Double>> stacks, Event event, Stack stack, double cost) {
        if (cost > 0 && !stack.equals(Stack.EMPTY)) {
            stacks.computeIfAbsent(event, absent -> new HashMap<>()).merge(stack, cost, Double::sum);
        }
    }
}
