package dev.sonde.record.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignalCollisionsTest {
    private static AgentSample sample(Event event, long thread, long time, String leaf) {
        Stack stack = new Stack(List.of(new Frame(Method.ofNative(leaf), 0, 0, FrameType.NATIVE)));
        return new AgentSample(
                event, stack, thread, "", time, 1, 1, AgentSample.State.RUNNING, AgentSample.Attribution.NONE);
    }

    @Test
    void aSampleInTheOtherHandlerTakesItsOwnThreadsNearestWallStack() {
        List<AgentSample> repaired = SignalCollisions.repaired(List.of(
                sample(Event.CPU, 1, 100, "WallClock::signalHandler"),
                sample(Event.CPU, 1, 104, "intact"),
                sample(Event.WALL, 1, 50, "earlier"),
                sample(Event.WALL, 2, 100, "otherThread"),
                sample(Event.WALL, 1, 102, "interrupted")));

        assertThat(repaired.subList(0, 2))
                .containsExactly(sample(Event.CPU, 1, 100, "interrupted"), sample(Event.CPU, 1, 104, "intact"));
    }
}
