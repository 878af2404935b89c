package dev.sonde.report.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds to a diagnosis, a comparison, a search or layers the source of each line that it names, for {@code parts/source.js}. */
public final class NamedSources {
    private NamedSources() {}

    public static PageDocument addTo(PageDocument document, Sources sources) {
        if (!sources.given()) {
            return document;
        }
        ObjectNode content = Documents.JSON.valueToTree(document.content());
        Map<String, String> files = new LinkedHashMap<>();
        collect(content, files);
        Sources.Found found = sources.find(List.copyOf(files.keySet()), files);
        found.addTo(content);
        return new PageDocument(document.kind(), document.title(), content, document.warnings());
    }

    /** Every result writes a place as an object with a method, a file and a line. */
    private static void collect(JsonNode node, Map<String, String> filesByClass) {
        String method = node.path("method").asText();
        if (node.path("line").asInt() > 0 && method.contains(".")) {
            filesByClass.putIfAbsent(
                    method.substring(0, method.lastIndexOf('.')),
                    node.path("file").asText());
        }
        node.forEach(child -> collect(child, filesByClass));
    }
}
