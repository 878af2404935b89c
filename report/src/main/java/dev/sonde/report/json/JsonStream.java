package dev.sonde.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** As {@link ResultJson}, for a result that writes itself. Each of its fields, and each item of those, has one line. */
public final class JsonStream {
    /** Writes the fields that follow {@code format}. */
    public interface Fields {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private JsonStream() {}

    public static void write(Fields fields, Writer out) {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(out).setPrettyPrinter(new Lines())) {
            json.writeStartObject();
            json.writeNumberField("format", ResultJson.FORMAT);
            fields.writeTo(json);
            json.writeEndObject();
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
