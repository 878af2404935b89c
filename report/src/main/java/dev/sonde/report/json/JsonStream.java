package dev.sonde.report.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** As {@link ResultJson}, for a result that is too large to hold as text. Each of its fields, and each item of those, has one line. */
public final class JsonStream {

    private JsonStream() {}

    private record Versioned(int format, @JsonUnwrapped Object result) {}

    /** Leaves {@code out} open. */
    public static void write(Object result, Writer out) {
        try {
            Json.RESULTS
                    .writer(new Lines())
                    .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .with(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                    .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                    .writeValue(out, new Versioned(ResultJson.FORMAT, result));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Lines extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1;

        @Override
        public void beforeObjectEntries(JsonGenerator json) throws IOException {
            json.writeRaw(json.getOutputContext().getNestingDepth() == 1 ? "\n  " : "");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
            json.writeRaw(',');
            beforeObjectEntries(json);
        }

        @Override
        public void beforeArrayValues(JsonGenerator json) throws IOException {
            json.writeRaw(json.getOutputContext().getNestingDepth() == 2 ? "\n    " : "");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(',');
            beforeArrayValues(json);
        }
    }
}
