package dev.sonde.record;

import dev.sonde.common.TargetException;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.Endpoint;
import dev.sonde.record.target.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;

/**
 * Records every JVM that a launched command starts. A script may ask for {@code java -version} first, or start a helper,
 * so the first JVM is not always the one that matters.
 */
public final class CommandRecorder {
    private static final long POLL_MILLIS = 20;

    private CommandRecorder() {}

    /** The launch's agents must await their plan. Returns when the command ends, or the recording does. */
    public static void record(Launch launch, Recorder recorder, BooleanSupplier stopped) throws InterruptedException {
        Set<Path> known = new HashSet<>();
        List<CompletableFuture<Void>> jvms = new ArrayList<>();
        while (!stopped.getAsBoolean()
                && !recorder.isOver()
                && jvms.stream().noneMatch(CompletableFuture::isCompletedExceptionally)
                && !(jvms.stream().allMatch(CompletableFuture::isDone) && launch.hasEnded())) {
            for (Path socket : launch.sockets()) {
                if (known.add(socket)) {
                    jvms.add(CompletableFuture.runAsync(
                            () -> recordOne(socket, recorder, stopped), CommandRecorder::onOwnThread));
                }
            }
            Thread.sleep(POLL_MILLIS);
        }
        try {
            jvms.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static void recordOne(Path socket, Recorder recorder, BooleanSupplier stopped) {
        AgentSession agent;
        try {
            agent = recorder.connect(Endpoint.of(socket));
        } catch (TargetException e) {
            if (Files.exists(socket)) {
                throw e;
            }
            // It has ended already.
            return;
        }
        try {
            recorder.record(agent, stopped);
        } finally {
            agent.abandon();
        }
    }

    private static void onOwnThread(Runnable task) {
        Thread thread = new Thread(task, "sonde-recorder");
        thread.setDaemon(true);
        thread.start();
    }
}
