package dev.sonde.record;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.scope.StackActivities;
import dev.sonde.record.agent.AgentSample;
import org.jspecify.annotations.Nullable;

/** Tells from a sample's state and stack what its thread was doing. */
final class Activities {
    private final StackActivities stacks = new StackActivities();

    /** Running is measured by CPU samples and waiting by wall samples. Any other sample has no activity. */
    @Nullable
    Activity of(AgentSample sample) {
        if (sample.event().equals(Event.CPU)) {
            return stacks.ofRunning(sample.stack());
        }
        return switch (sample.state()) {
            case RUNNING -> null;
            case AWAITING_CARRIER -> Activity.QUEUEING;
            case BLOCKED -> Activity.LOCKS;
            case WAITING, UNMOUNTED -> stacks.ofWait(sample.stack());
        };
    }

    boolean blocksEventLoop(AgentSample sample, Activity activity) {
        return !sample.event().equals(Event.CPU) && stacks.blocksEventLoop(sample.stack(), activity);
    }

    /** Whether the thread was running or was held up in its work, and was not idle. */
    boolean isWork(AgentSample sample, Activity activity) {
        return sample.event().equals(Event.CPU) || stacks.isHeldUp(sample.stack(), activity);
    }

    boolean isOnEventLoop(AgentSample sample) {
        return stacks.isOnEventLoop(sample.stack());
    }

    boolean awaitsOwnQueue(AgentSample sample) {
        return stacks.awaitsOwnQueue(sample.stack());
    }
}
