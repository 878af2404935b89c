package dev.sonde.report.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.json.Json;

/** A command's result as JSON. Null fields are left out, and the text is ASCII, so no locale or terminal alters it. */
public final class ResultJson {
    public static final int FORMAT = 1;

    private ResultJson() {}

    public static String of(Object result) {
        ObjectNode fields = Json.RESULTS.createObjectNode().put("format", FORMAT);
        fields.setAll(Json.RESULTS.<ObjectNode>valueToTree(result));
        try {
            return Json.RESULTS
                    .writerWithDefaultPrettyPrinter()
                    .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .writeValueAsString(fields);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
