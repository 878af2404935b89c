package dev.sonde.agent.weave;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.List;
import java.util.Map;

/** Where work passes from one thread to another: the JDK's pools and threads by name, and other executors by shape. */
final class HandOverPoints {
    private static final String RUNNABLE = "\\(Ljava/lang/Runnable;\\).*";
    private static final String RUNNABLE_FIRST = "\\(Ljava/lang/Runnable;.*";
    private static final String COMPLETION = "java/util/concurrent/CompletableFuture$";

    /**
     * A worker's loop is already running when the agent attaches, and keeps its old code, so the hooks are in the
     * methods that the loop calls. Methods that a JDK version lacks simply do not match.
     */
    private static final Map<String, List<HookPoint>> IN_JDK = Map.of(
            "java/util/concurrent/ThreadPoolExecutor",
            List.of(
                    entry("execute", RUNNABLE, Hook.HAND_OVER, parameter(0)).with(THIS),
                    entry("reject", RUNNABLE, Hook.WITHDRAW, parameter(0)),
                    entry("remove", RUNNABLE, Hook.WITHDRAW, parameter(0)),
                    entry("runWorker", ANY, Hook.WORKER_TAKES, Operand.FIRST_TASK),
                    entry("getTask", ANY, Hook.WORKER_RETURNS, THIS),
                    exit("getTask", ANY, Hook.WORKER_TAKES, Operand.RESULT),
                    entry("beforeExecute", ANY, Hook.WORKER_RUNS, parameter(1)),
                    entry("processWorkerExit", ANY, Hook.WORKER_RETURNS, THIS)),
            "java/util/concurrent/ScheduledThreadPoolExecutor",
            List.of(entry("delayedExecute", ANY, Hook.SCHEDULE, parameter(0)).with(THIS)),
            "java/util/concurrent/Executors$RunnableAdapter",
            List.of(RunCalls.POINT),
            "java/util/concurrent/ForkJoinPool",
            List.of(
                    entry("externalSubmit", "\\(L[^;]*ForkJoinTask;\\).*", Hook.HAND_OVER, parameter(0))
                            .with(THIS),
                    entry("poolSubmit", "\\(ZL[^;]*ForkJoinTask;\\).*", Hook.HAND_OVER, parameter(1))
                            .with(THIS)),
            "java/util/concurrent/ForkJoinTask",
            List.of(entry("fork", ANY, Hook.HAND_OVER, THIS), around("doExec", ANY, Hook.RUN, THIS)),
            "java/util/concurrent/CompletableFuture",
            List.of(
                    entry("unipush", ANY, Hook.AWAIT, parameter(0)),
                    entry("bipush", ANY, Hook.AWAIT, parameter(1)),
                    entry("orpush", ANY, Hook.AWAIT, parameter(1))),
            "java/lang/Thread",
            List.of(entry("start", ANY, Hook.HAND_OVER, THIS), around("run", "\\(\\)V", Hook.RUN_THREAD, THIS)),
            "java/lang/VirtualThread",
            List.of(
                    entry("start", "\\(L.*", Hook.HAND_OVER, THIS),
                    around("run", RUNNABLE, Hook.RUN, THIS),
                    entry("mount", ANY, Hook.MOUNT, THIS),
                    entry("yieldContinuation", ANY, Hook.PARKING, THIS),
                    entry("afterYield", ANY, Hook.SUSPENDED, THIS),
                    exit("yieldContinuation", ANY, Hook.UNPARKED, THIS),
                    exit("unmount", ANY, Hook.UNMOUNT, THIS)));

    /** In the stages of a future, and in the executor that delays one. */
    private static final List<HookPoint> IN_COMPLETIONS = List.of(
            around("tryFire", ANY, Hook.CALL, THIS),
            entry("execute", RUNNABLE, Hook.AWAIT, parameter(0)).with(THIS));

    /** A stage that waits for two futures is tried when each completes. */
    private static final List<HookPoint> IN_PAIRED_COMPLETIONS =
            List.of(around("tryFire", ANY, Hook.CALL_REPEATEDLY, THIS));

    private static final List<HookPoint> BY_SHAPE = List.of(
            entry("execute", RUNNABLE_FIRST, Hook.OFFER, parameter(0)).with(THIS),
            entry("submit", RUNNABLE_FIRST, Hook.OFFER, parameter(0)).with(THIS),
            entry("schedule", RUNNABLE, Hook.OFFER, parameter(0)).with(THIS),
            entry("schedule", "\\(Ljava/lang/Runnable;[^)].*", Hook.AWAIT, parameter(0))
                    .with(THIS),
            RunCalls.POINT);

    private HandOverPoints() {}

    static List<HookPoint> in(String className, boolean ofJdk) {
        if (!ofJdk) {
            return BY_SHAPE;
        }
        if (className.startsWith(COMPLETION)) {
            return className.startsWith("Bi", COMPLETION.length()) ? IN_PAIRED_COMPLETIONS : IN_COMPLETIONS;
        }
        return IN_JDK.getOrDefault(className, List.of());
    }
}
