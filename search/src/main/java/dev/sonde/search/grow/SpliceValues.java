package dev.sonde.search.grow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.sonde.http.request.Request;
import dev.sonde.search.value.Field;
import dev.sonde.search.value.RequestValues;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values of other requests, for splices. Those of one name stand in for an enumeration that no schema lists. */
final class SpliceValues {
    private static final int KEPT = 200;
    private static final int MAX_CHARS = 2000;

    private final RandomDraws draws;
    private final Map<String, List<JsonNode>> byKey = new HashMap<>();
    private final Map<JsonNodeType, List<JsonNode>> byType = new EnumMap<>(JsonNodeType.class);

    SpliceValues(RandomDraws draws) {
        this.draws = draws;
    }

    void add(Request request) {
        RequestValues document = new RequestValues(request);
        for (Field field : document.fields()) {
            JsonNode value = draws.pick(document.values(field));
            if (document.isFree(value) && value.toString().length() <= MAX_CHARS) {
                keep(byKey.computeIfAbsent(field.key(), key -> new ArrayList<>()), value);
                keep(byType.computeIfAbsent(value.getNodeType(), type -> new ArrayList<>()), value);
            }
        }
    }

    private void keep(List<JsonNode> values, JsonNode value) {
        if (values.size() >= KEPT) {
            values.set(draws.below(KEPT), value);
        } else if (!values.contains(value)) {
            values.add(value);
        }
    }

    /** A value of the same type, mostly from a field of the same name. Numbers never change fields: an id is no count. */
    Optional<JsonNode> like(Field field, JsonNode value) {
        List<JsonNode> values = value.isNumber() || draws.chance(0.7)
                ? byKey.getOrDefault(field.key(), List.of())
                : byType.getOrDefault(value.getNodeType(), List.of());
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(draws.pick(values)).filter(other -> other.getNodeType() == value.getNodeType());
    }
}
