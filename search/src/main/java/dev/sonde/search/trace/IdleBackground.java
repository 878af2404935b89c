package dev.sonde.search.trace;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the server does when no request is in flight, to be taken out of each request's window. */
final class IdleBackground {
    /** Background work comes in bursts, so a window may hold this much more of it than its length suggests. */
    private static final double BURST_NANOS = 100e6;

    private record Activity(long thread, Method method) {}

    private final IncludedCode code;
    private final Set<List<Method>> paths = new HashSet<>();
    private final Set<Activity> activities = new HashSet<>();
    private Wire.Execution idle = Wire.Execution.getDefaultInstance();
    private final Map<Long, Integer> idleIndex = new HashMap<>();

    IdleBackground(IncludedCode code) {
        this.code = code;
    }

    /** Stacks add to those learnt before; rates replace them. */
    void learn(Wire.Execution window, List<AgentSample> samples) {
        for (AgentSample sample : samples) {
            List<Method> path = path(sample.stack());
            if (!path.isEmpty() && sample.timeNanos() >= window.getStartNanos()) {
                paths.add(path);
                if (sample.state() == AgentSample.State.RUNNING) {
                    activities.add(new Activity(sample.thread(), path.get(0)));
                }
            }
        }
        idle = window;
        idleIndex.clear();
        for (int i = 0; i < window.getMethodsCount(); i++) {
            idleIndex.put(window.getMethods(i), i);
        }
    }

    void learn(Stack idleStack) {
        paths.add(path(idleStack));
    }

    /** Whether a thread with this stack is idle, does background work, or runs no included code. */
    boolean explains(long thread, Stack stack) {
        List<Method> path = path(stack);
        return path.isEmpty() || paths.contains(path) || activities.contains(new Activity(thread, path.get(0)));
    }

    private List<Method> path(Stack stack) {
        return stack.frames().stream()
                .map(Frame::method)
                .filter(code.scope()::includes)
                .toList();
    }

    Wire.Execution subtractFrom(Wire.Execution window) {
        double idleNanos = Math.max(1, idle.getEndNanos() - idle.getStartNanos());
        double share = (window.getEndNanos() - window.getStartNanos()) / idleNanos;
        Wire.Execution.Builder rest = window.toBuilder()
                .setCpuNanos(Math.max(0, window.getCpuNanos() - (long) (share * idle.getCpuNanos())))
                .setAllocatedBytes(Math.max(0, window.getAllocatedBytes() - (long) (share * idle.getAllocatedBytes())));
        double burst = BURST_NANOS / idleNanos;
        for (int i = 0; i < window.getMethodsCount(); i++) {
            Integer at = idleIndex.get(window.getMethods(i));
            if (at != null) {
                rest.setCalls(i, beyond(window.getCalls(i), idle.getCalls(at), share, burst));
                rest.setBranches(i, beyond(window.getBranches(i), idle.getBranches(at), share, burst));
            }
        }
        rest.clearOutcalls();
        for (Wire.Outcall outcall : window.getOutcallsList()) {
            long whenIdle = idle.getOutcallsList().stream()
                    .filter(other -> other.getText().equals(outcall.getText()))
                    .mapToLong(Wire.Outcall::getCalls)
                    .sum();
            long calls = beyond(outcall.getCalls(), whenIdle, share, burst);
            if (calls > 0) {
                rest.addOutcalls(
                        outcall.toBuilder().setCalls(calls).setNanos(outcall.getNanos() * calls / outcall.getCalls()));
            }
        }
        return rest.build();
    }

    /** A count less the background's share of it; 0 if the rest is no more than the background may vary by. */
    private static long beyond(long counted, long whenIdle, double share, double burst) {
        double rest = counted - share * whenIdle;
        return rest > (share + burst) * whenIdle ? Math.round(rest) : 0;
    }
}
