package dev.sonde.agent.sample;

import dev.sonde.agent.resources.ScratchFolder;
import dev.sonde.agent.resources.WritableFolders;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Where Flight Recorder writes while the agent uses it. A JVM has one repository for all its recordings. The agent moves it
 * to a safe folder and back again, unless the host has chosen one or is recording.
 */
final class FlightRepository {
    static final String RECORDING_NAME = "Sonde";

    /**
     * Shared memory comes first if it has this much room, since logs and uploads do not fill it. A recording that the host
     * starts meanwhile grows to 250 MB by default.
     */
    private static final long AMPLE_BYTES = 512 << 20;

    private static @Nullable FlightRepository inUse;

    /** The repository that the agent left behind last time. Any other is the host's choice. */
    private static @Nullable Path restored;

    private final ScratchFolder scratch;
    private final @Nullable Path hostsOwn;
    private int users;

    private FlightRepository(ScratchFolder scratch, @Nullable Path hostsOwn) {
        this.scratch = scratch;
        this.hostsOwn = hostsOwn;
    }

    /** Also exports {@code jdk.jfr.internal} to the agent. Each call needs one of {@link #release}. */
    static synchronized FlightRepository acquire(WritableFolders places, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        if (inUse == null) {
            Map<String, Set<Module>> exports = Map.of("jdk.jfr.internal", Set.of(FlightRepository.class.getModule()));
            instrumentation.redefineModule(
                    Recording.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
            Path present = presentPath();
            boolean movable = (present == null || present.equals(restored)) && !hostRecords();
            ScratchFolder scratch = ScratchFolder.in(
                    WritableFolders.hasRoom(WritableFolders.SHARED_MEMORY, AMPLE_BYTES)
                            ? WritableFolders.SHARED_MEMORY
                            : places.withRoom(FlightLimits.START_BYTES).get(0));
            try {
                if (movable) {
                    moveTo(scratch.path());
                }
            } catch (ReflectiveOperationException | RuntimeException e) {
                scratch.close();
                throw e;
            }
            inUse = new FlightRepository(scratch, movable || present == null ? null : present.getParent());
        }
        inUse.users++;
        return inUse;
    }

    /** For the files of finished recordings. */
    Path folder() {
        return scratch.path();
    }

    /** A folder on the disk to which Flight Recorder writes as it goes. */
    Path disk() {
        return Objects.requireNonNullElse(hostsOwn, scratch.path());
    }

    void release(boolean hostExits) {
        synchronized (FlightRepository.class) {
            if (--users > 0 || (hostsOwn == null && hostRecords())) {
                // A recording that the host has begun meanwhile has its chunks in the folder.
                return;
            }
            inUse = null;
            try {
                if (hostsOwn == null && !hostExits) {
                    moveTo(WritableFolders.temporary());
                }
            } catch (ReflectiveOperationException readOnly) {
                // Flight Recorder creates the folder again if the host uses it.
            } finally {
                scratch.close();
            }
        }
    }

    private static boolean hostRecords() {
        return FlightRecorder.isInitialized()
                && FlightRecorder.getFlightRecorder().getRecordings().stream()
                        .anyMatch(one -> !one.getName().equals(RECORDING_NAME) && one.getState() != RecordingState.NEW);
    }

    private static Object repository() throws ReflectiveOperationException {
        return Class.forName("jdk.jfr.internal.Repository")
                .getMethod("getRepository")
                .invoke(null);
    }

    /** Null until Flight Recorder has been started or configured. */
    private static @Nullable Path presentPath() throws ReflectiveOperationException {
        Object repository = repository();
        Object path = repository.getClass().getMethod("getRepositoryPath").invoke(repository);
        return path == null ? null : Path.of(path.toString());
    }

    /** Before JDK 24 the path comes wrapped. */
    private static void moveTo(Path base) throws ReflectiveOperationException {
        Object repository = repository();
        try {
            for (Method method : repository.getClass().getMethods()) {
                if (method.getName().equals("setBasePath")) {
                    Class<?> type = method.getParameterTypes()[0];
                    method.invoke(
                            repository,
                            type == Path.class
                                    ? base
                                    : type.getConstructor(Path.class).newInstance(base));
                }
            }
        } finally {
            restored = presentPath();
        }
    }
}
