package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Handles the hooks at which a task or callback is handed over, and those of the JDK's pools and threads. */
final class TaskHooks implements HookHandler {
    private final HandOverTracker handOvers;

    TaskHooks(HandOverTracker handOvers) {
        this.handOvers = handOvers;
    }

    @Override
    public @Nullable Object enter(Hook hook, Object task, @Nullable Object executor, int method) {
        switch (hook) {
            case RUN, RUN_THREAD -> {
                return handOvers.resume(task, hook == Hook.RUN_THREAD);
            }
            case CALL, CALL_REPEATEDLY -> {
                return handOvers.call(task, hook == Hook.CALL_REPEATEDLY);
            }
            case OFFER, AWAIT -> handOvers.handOver(hook, task, executor, method);
            case HAND_OVER, SCHEDULE -> {
                if (handOvers.isInUseCase() && !VirtualThreads.areScheduledBy(executor)) {
                    handOverInJdk(hook, task, executor, method);
                }
            }
            case WITHDRAW -> handOvers.withdraw(task);
            case WORKER_TAKES -> {
                handOvers.endAll();
                handOvers.resume(task, false);
            }
            case WORKER_RUNS -> {
                if (!handOvers.isInUseCase()) {
                    handOvers.resume(task, false);
                }
            }
            case WORKER_RETURNS -> handOvers.endAll();
            default -> throw new IllegalArgumentException(hook.name());
        }
        return null;
    }

    /** A periodic task is a job of its own. A delayed one may be a timeout, which is mostly cancelled. */
    private void handOverInJdk(Hook hook, Object task, @Nullable Object pool, int method) {
        if (hook == Hook.HAND_OVER) {
            handOvers.handOver(hook, task, pool, method);
        } else if (task instanceof RunnableScheduledFuture<?> scheduled && !scheduled.isPeriodic()) {
            boolean later = scheduled.getDelay(TimeUnit.NANOSECONDS) > 0;
            handOvers.handOver(later ? Hook.AWAIT : Hook.HAND_OVER, task, pool, method);
        }
    }
}
