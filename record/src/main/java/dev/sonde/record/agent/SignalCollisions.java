package dev.sonde.record.agent;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Repairs CPU samples that landed in the wall sampler's signal handler. A thread that waits for a processor often has
 * both signals pending, and the second then sees only the first one's handler: on a busy machine, one CPU sample in ten.
 * The wall sample of that moment has the stack that both were meant to see.
 */
final class SignalCollisions {
    private SignalCollisions() {}

    static List<AgentSample> repaired(List<AgentSample> samples) {
        Map<Long, NavigableMap<Long, Stack>> wallStacks = new HashMap<>();
        for (AgentSample sample : samples) {
            if (sample.event().equals(Event.WALL) && sample.count() == 1 && sample.thread() != 0) {
                wallStacks
                        .computeIfAbsent(sample.thread(), thread -> new TreeMap<>())
                        .put(sample.timeNanos(), sample.stack());
            }
        }
        List<AgentSample> repaired = new ArrayList<>(samples.size());
        for (AgentSample sample : samples) {
            NavigableMap<Long, Stack> walls = wallStacks.get(sample.thread());
            repaired.add(walls != null && collided(sample) ? sample.with(nearest(walls, sample.timeNanos())) : sample);
        }
        return repaired;
    }

    private static boolean collided(AgentSample sample) {
        return sample.event().equals(Event.CPU)
                && sample.stack().frames().stream()
                        .anyMatch(frame -> frame.method().name().equals("WallClock::signalHandler"));
    }

    private static Stack nearest(NavigableMap<Long, Stack> walls, long timeNanos) {
        return Stream.of(walls.floorEntry(timeNanos), walls.ceilingEntry(timeNanos))
                .filter(Objects::nonNull)
                .min(Comparator.comparingLong(entry -> Math.abs(entry.getKey() - timeNanos)))
                .orElseThrow()
                .getValue();
    }
}
