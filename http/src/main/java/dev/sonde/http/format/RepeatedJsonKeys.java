package dev.sonde.http.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.json.Json;
import dev.sonde.http.redact.Secrets;

/** Parses JSON, and tells of each key whose value replaces another one. Jackson would drop the earlier in silence. */
public final class RepeatedJsonKeys extends JsonNodeDeserializer {
    private static final long serialVersionUID = 1;
    private static final JsonMapper JSON = Json.EXACT
            .rebuild()
            .addModule(new SimpleModule().addDeserializer(JsonNode.class, new RepeatedJsonKeys()))
            .build();

    static {
        // One response in a HAR file may be nearly the whole file, whose size is bounded already.
        JSON.getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build());
    }

    /** Gets the key and the line where it comes again. */
    public interface Listener {
        void repeated(String key, int line);
    }

    private RepeatedJsonKeys() {}

    public static JsonNode parse(String text, Listener listener) throws JsonProcessingException {
        return JSON.reader().withAttribute(Listener.class, listener).readTree(text);
    }

    /** Why the earlier value is skipped, and the remedy. */
    public static String why(String key) {
        return "the key " + Secrets.masked(key) + " comes twice in one object, and only the last is read; merge them";
    }

    @Override
    protected void _handleDuplicateField(
            JsonParser parser,
            DeserializationContext context,
            JsonNodeFactory nodes,
            String key,
            ObjectNode object,
            JsonNode earlier,
            JsonNode later) {
        if (!earlier.equals(later)) {
            ((Listener) context.getAttribute(Listener.class))
                    .repeated(key, parser.currentTokenLocation().getLineNr());
        }
    }
}
