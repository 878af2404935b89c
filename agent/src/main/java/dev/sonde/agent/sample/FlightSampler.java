package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/**
 * Samples with the JDK's Flight Recorder, which sees running Java code, allocation and locks, but no other waits.
 */
final class FlightSampler implements Sampler {
    private final Method clock;
    private final RollingRecording recording;

    FlightSampler(Wire.Plan plan, Path dir, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        // A chunk ties its ticks to the time of day only to the millisecond, which is too coarse to join samples to
        // spans.
        Map<String, Set<Module>> exports =
                Map.of("jdk.jfr.internal", Set.of(getClass().getModule()));
        instrumentation.redefineModule(Recording.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        this.clock = Class.forName("jdk.jfr.internal.JVM").getMethod("counterTime");
        FlightSettings.beforeStart();
        if (!Scratch.isWritable(Scratch.temporary()) && !FlightRecorder.isInitialized()) {
            keepRepositoryIn(dir);
        }
        this.recording = new RollingRecording(dir, next -> FlightSettings.enable(plan, next));
    }

    /** Before JDK 24 the path comes wrapped. */
    private static void keepRepositoryIn(Path dir) throws ReflectiveOperationException {
        Class<?> type = Class.forName("jdk.jfr.internal.Repository");
        for (Method method : type.getMethods()) {
            if (method.getName().equals("setBasePath")) {
                Class<?> path = method.getParameterTypes()[0];
                method.invoke(
                        type.getMethod("getRepository").invoke(null),
                        path == Path.class
                                ? dir
                                : path.getConstructor(Path.class).newInstance(dir));
            }
        }
    }

    @Override
    public ByteString drain(boolean last) throws IOException {
        return recording.drain(last);
    }

    @Override
    public long ticks() {
        try {
            return (Long) clock.invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        recording.close();
    }
}
