package dev.sonde.report.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.fleet.server.CollectorClient;
import java.util.List;

/** A collector's answer, typed for the text, and as the collector wrote it for the JSON. */
public record CollectorReply<T>(T value, @JsonValue JsonNode json) {
    /** Reads the body as the given type. */
    public static <T> CollectorReply<T> parse(CollectorClient client, byte[] body, Class<T> type) {
        return new CollectorReply<>(client.parse(body, type), client.parse(body, JsonNode.class));
    }

    public List<String> warnings() {
        return json.path("warnings").valueStream().map(JsonNode::asText).toList();
    }
}
