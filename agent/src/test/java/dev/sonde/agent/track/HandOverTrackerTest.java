package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import org.junit.jupiter.api.Test;

class HandOverTrackerTest {
    private final Lanes lanes =
            new Lanes(new Losses(), new BudgetShares(HeapBudget.of(1 << 20)), Lanes.Counts.CALLS, null);
    private final HandOverTracker handOvers = new HandOverTracker(lanes);
    private final UseCases useCases = new UseCases(lanes, false, null);
    private final Object task = new Object();
    private final Object wrapper = new Object();
    private final Object pool = new Object();

    private ExecutionSegment begin(String name) {
        return handOvers.beginNamed(name, useCases);
    }

    /** The use case that the task runs in, if it begins a segment. */
    private String call(Object called, boolean again) {
        ExecutionSegment segment = handOvers.call(called, again);
        if (segment == null) {
            return null;
        }
        handOvers.end(segment);
        return segment.execution.useCase();
    }

    @Test
    void aListenerThatAnotherPassesItsMessageToBeginsNoSecondExecution() {
        ExecutionSegment test = begin("test");
        ExecutionSegment outer = handOvers.beginDelivery("outer", useCases);
        begin("named");

        assertThat(outer).isNotNull();
        assertThat(handOvers.beginDelivery("inner", useCases)).isNull();
        handOvers.end(outer);
        assertThat(handOvers.beginDelivery("inner", useCases)).isNotNull();
        handOvers.end(test);
    }

    @Test
    void aTaskThatIsPassedFromExecutorToExecutorRunsOnceForEachTimeThatItWasGiven() {
        ExecutionSegment segment = begin("a");
        for (int i = 0; i < 2; i++) {
            handOvers.handOver(Hook.OFFER, task, wrapper, 1);
            handOvers.handOver(Hook.OFFER, task, wrapper, 2);
            handOvers.handOver(Hook.HAND_OVER, task, pool, 3);
        }
        handOvers.end(segment);

        assertThat(call(task, false)).isEqualTo("a");
        assertThat(call(task, false)).isEqualTo("a");
        assertThat(call(task, false)).isNull();
    }

    @Test
    void aTaskThatIsGivenToTwoPoolsIsFollowedToBoth() {
        ExecutionSegment segment = begin("a");
        handOvers.handOver(Hook.HAND_OVER, task, wrapper, 1);
        handOvers.handOver(Hook.HAND_OVER, task, pool, 1);
        handOvers.end(segment);

        assertThat(call(task, false)).isEqualTo("a");
        assertThat(call(task, false)).isEqualTo("a");
    }

    @Test
    void eachTaskOfAQueueKeepsItsOwnUseCase() {
        Object other = new Object();
        ExecutionSegment first = begin("a");
        handOvers.handOver(Hook.OFFER, other, pool, 1);
        handOvers.end(first);
        ExecutionSegment runner = begin("b");
        handOvers.handOver(Hook.OFFER, task, pool, 1);

        assertThat(call(other, false)).isEqualTo("a");
        assertThat(call(task, false)).as("the runner's own task").isNull();
        assertThat(handOvers.execution()).isSameAs(runner.execution);
    }

    @Test
    void aCallbackIsWorkOnlyWhileItsExecutionLasts() {
        ExecutionSegment waiting = begin("a");
        handOvers.handOver(Hook.AWAIT, task, null, 1);
        ExecutionSegment calling = begin("b");

        assertThat(call(task, true)).isEqualTo("a");
        assertThat(call(task, true)).isEqualTo("a");
        handOvers.end(calling);
        handOvers.end(waiting);
        assertThat(call(task, true)).isNull();
    }

    @Test
    void aTaskThatSubmitsItselfForEverIsLetGo() {
        ExecutionSegment segment = begin("a");
        int runs = 0;
        for (; segment != null && runs < 1000; runs++) {
            handOvers.handOver(Hook.OFFER, task, pool, 1);
            handOvers.end(segment);
            segment = handOvers.call(task, false);
        }

        assertThat(runs).isEqualTo(33);
    }
}
