package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;

/** Kotlin's coroutines: a suspended one is a callback, and one that is dispatched is a task. */
final class KotlinCoroutines extends Framework {
    KotlinCoroutines() {
        in(
                "kotlinx/coroutines/CancellableContinuationImpl",
                exit("<init>", ANY, Hook.AWAIT, THIS),
                around("dispatchResume", ANY, Hook.CALL, THIS));
        HookPoint dispatched = entry("dispatch", "\\(Ljava/lang/Runnable;.*", Hook.OFFER, parameter(0));
        in("kotlinx/coroutines/scheduling/CoroutineScheduler", dispatched.with(THIS));
        HookPoint queued = entry("dispatch", ".*;Ljava/lang/Runnable;\\)V", Hook.OFFER, parameter(1));
        in("kotlinx/coroutines/internal/LimitedDispatcher", queued.with(THIS));
        in("kotlinx/coroutines/EventLoopImplBase", queued.with(THIS));
    }
}
