package dev.sonde.profile.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** The syntax of Chrome's trace events, for one process. */
final class TraceEvents {
    private static final int PID = 1;

    private final JsonGenerator json;

    TraceEvents(OutputStream out, String process) throws IOException {
        json = Json.STANDARD.createGenerator(out);
        json.writeStartObject();
        json.writeArrayFieldStart("traceEvents");
        name("process_name", PID, process);
    }

    /**
     * Threads' tracks start above the process id, since Perfetto takes track 0 for the idle thread and the process id
     * for the main thread.
     */
    static int track(int threadNumber) {
        return PID + 1 + threadNumber;
    }

    void nameTrack(int track, String name) throws IOException {
        name("thread_name", track, name);
    }

    private void name(String kind, int track, String name) throws IOException {
        start("M", track, 0);
        json.writeStringField("name", kind);
        arguments(Map.of("name", name));
    }

    void begin(int track, long nanos, String category, String name) throws IOException {
        start("B", track, nanos);
        json.writeStringField("cat", category);
        json.writeStringField("name", name);
        json.writeEndObject();
    }

    /** Ends the innermost open slice. */
    void end(int track, long nanos) throws IOException {
        start("E", track, nanos);
        json.writeEndObject();
    }

    void instant(int track, long nanos, String name, Map<String, String> attributes) throws IOException {
        start("i", track, nanos);
        json.writeStringField("s", "t");
        json.writeStringField("name", name);
        arguments(new TreeMap<>(attributes));
    }

    /** Viewers call the counter by its name and series together. */
    void counter(long nanos, String name, String series, double value) throws IOException {
        start("C", PID, nanos);
        json.writeStringField("name", name);
        arguments(Map.of(series, value));
    }

    void finish() throws IOException {
        json.writeEndArray();
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    private void start(String phase, int track, long nanos) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeNumberField("pid", PID);
        json.writeNumberField("tid", track);
        json.writeFieldName("ts");
        // In microseconds.
        json.writeNumber(BigDecimal.valueOf(nanos, 3).toPlainString());
    }

    private void arguments(Map<String, ?> arguments) throws IOException {
        json.writeObjectFieldStart("args");
        for (Map.Entry<String, ?> argument : arguments.entrySet()) {
            json.writeObjectField(argument.getKey(), argument.getValue());
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
