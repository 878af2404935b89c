package dev.sonde.record.agent;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Puts a wait for a monitor on the line of its synchronized block. HotSpot's interpreter has moved on to the next
 * instruction by then, so the wait seems to be in the block's first statement.
 */
final class MonitorLines {
    private record Line(String method, int number) {}

    private final Set<String> askedFor = new HashSet<>();
    private final Map<Line, Integer> blockLines = new HashMap<>();

    /** {@code find} asks the agent about classes. Each is asked about once, and only if a thread has waited in it. */
    List<AgentSample> corrected(List<AgentSample> samples, Function<List<String>, List<Wire.MonitorLine>> find) {
        List<String> classes = new ArrayList<>();
        for (AgentSample sample : samples) {
            int index = waitingIndex(sample);
            if (index >= 0
                    && askedFor.add(sample.stack().frames().get(index).method().owner())) {
                classes.add(sample.stack().frames().get(index).method().owner());
            }
        }
        for (Wire.MonitorLine block : classes.isEmpty() ? List.<Wire.MonitorLine>of() : find.apply(classes)) {
            Wire.StackLine first = block.getFirstWithin();
            String method =
                    Method.ofJava(first.getClassName(), first.getMethod(), "").qualifiedName();
            blockLines.put(new Line(method, first.getLine()), block.getLine());
        }
        return blockLines.isEmpty()
                ? samples
                : samples.stream().map(this::corrected).toList();
    }

    private AgentSample corrected(AgentSample sample) {
        int index = waitingIndex(sample);
        if (index < 0) {
            return sample;
        }
        Frame frame = sample.stack().frames().get(index);
        Integer line = blockLines.get(new Line(frame.method().qualifiedName(), frame.line()));
        if (line == null) {
            return sample;
        }
        List<Frame> frames = new ArrayList<>(sample.stack().frames());
        frames.set(index, new Frame(frame.method(), line, frame.bci(), frame.type()));
        return sample.with(new Stack(frames));
    }

    /** The innermost Java frame, if the sample is of a wait for a monitor in it; else -1. */
    private static int waitingIndex(AgentSample sample) {
        boolean atMonitor = sample.event().equals(Event.LOCK) || sample.state() == AgentSample.State.BLOCKED;
        List<Frame> frames = sample.stack().frames();
        for (int i = 0; i < frames.size(); i++) {
            Frame frame = frames.get(i);
            if (!frame.method().owner().isEmpty()) {
                return atMonitor && frame.line() > 0 ? i : -1;
            }
            atMonitor |= frame.method().name().contains("monitorenter")
                    || frame.method().name().contains("complete_monitor_locking");
        }
        return -1;
    }
}
