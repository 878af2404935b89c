package dev.sonde.search.grow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.Schema;
import dev.sonde.search.value.Extent;
import dev.sonde.search.value.Field;
import dev.sonde.search.value.JsonValues;
import dev.sonde.search.value.RequestValues;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Changes one value of a request, by its type. It knows no grammar and no application. */
record ValueMutation(RandomDraws draws, SpliceValues spliceValues) {
    /**
     * A number grows by at most this factor in one change, so that a rising cost is noticed before it hangs the server.
     */
    private static final int NUMBER_STEP = 4;

    private static final int FIRST_ITEMS = 6;

    Optional<Request> apply(Request request) {
        RequestValues document = new RequestValues(request);
        List<Field> fields = document.fields();
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        Field field = draws.pick(fields);
        JsonNode value = draws.pick(document.values(field));
        List<JsonNode> around = fields.stream()
                .filter(outer -> outer.contains(field) || outer.path().equals(field.path()))
                .map(outer -> draws.pick(document.values(outer)))
                .toList();
        JsonNode changed = field.nests() && draws.chance(0.25) ? reshape(value, around) : change(field, value, around);
        boolean everywhere = draws.chance(0.5) && !changed.isMissingNode();
        boolean[] done = {false};
        return document.edit(field, one -> {
            boolean chosen = everywhere || (!done[0] && one.equals(value));
            done[0] |= chosen;
            return chosen ? changed : one;
        });
    }

    private JsonNode change(Field field, JsonNode value, List<JsonNode> around) {
        Schema schema = field.schema();
        if (draws.chance(0.06)) {
            return Field.REMOVED;
        }
        if (!schema.choices().isEmpty()) {
            return JsonValues.scalar(draws.pick(schema.choices()), schema);
        }
        Supplier<JsonNode> other = () -> spliceValues.like(field, value).orElse(value);
        if (draws.chance(0.15)) {
            return other.get();
        }
        return switch (value.getNodeType()) {
            case STRING ->
                TextNode.valueOf(new TextMutation(draws, () -> other.get().asText()).apply(value.asText()));
            case NUMBER -> number(value, field);
            case BOOLEAN -> BooleanNode.valueOf(!value.booleanValue());
            case ARRAY -> array((ArrayNode) value, field, around);
            case OBJECT -> object((ObjectNode) value, field);
            default -> IntNode.valueOf(1);
        };
    }

    private JsonNode number(JsonNode value, Field field) {
        if (Extent.DIGITS.appliesTo(value) || (field.nests() && draws.chance(0.1))) {
            return Extent.digits(
                    Extent.MANY_DIGITS + draws.below(2 * value.decimalValue().precision()));
        }
        long now = Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value.longValue()));
        // Zero and minus one often mean "no limit".
        long next = switch (draws.below(6)) {
            case 0 -> draws.below(3) - 1;
            case 1 -> now / 2;
            case 2 -> now + draws.below(7) - 3;
            default ->
                now
                        + draws.magnitude(
                                (int) Math.min(Integer.MAX_VALUE - 1, (NUMBER_STEP - 1) * Math.abs(now) + FIRST_ITEMS));
        };
        return Extent.number(next, field.schema());
    }

    private JsonNode array(ArrayNode array, Field field, List<JsonNode> around) {
        ArrayNode copy = array.arrayNode().addAll(array);
        int more = draws.magnitude(Math.max(FIRST_ITEMS, 2 * array.size()));
        int kind = draws.below(6);
        if (field.nests() && (kind <= 1 || array.isEmpty())) {
            // What encloses an array is the best guess at what its items look like.
            return (draws.chance(0.5) ? copy : array.arrayNode()).add(draws.pick(around));
        }
        if (kind <= 2 || array.isEmpty()) {
            return Extent.ITEMS.resize(array, (long) array.size() + more, field.schema());
        }
        int index = draws.below(array.size());
        if (kind == 3) {
            copy.remove(index);
            return copy;
        }
        ArrayNode repeated = kind == 4 ? copy : array.arrayNode();
        boolean distinct = draws.chance(0.5);
        for (int i = 0; i < more; i++) {
            repeated.add(distinct ? Extent.numbered(array.get(index), array.size() + i) : array.get(index));
        }
        return repeated;
    }

    private JsonNode object(ObjectNode object, Field field) {
        if (draws.chance(0.3)) {
            return Extent.PROPERTIES.resize(
                    object,
                    (long) object.size() + draws.magnitude(Math.max(FIRST_ITEMS, object.size())),
                    field.schema());
        }
        ObjectNode merged = object.objectNode().setAll(object);
        spliceValues.like(field, object).ifPresent(other -> other.forEachEntry(merged::putIfAbsent));
        return merged;
    }

    /** Changes the value's type: nests it deeper, or puts the cheapest thing in its place. */
    private JsonNode reshape(JsonNode value, List<JsonNode> around) {
        return switch (draws.below(5)) {
            case 0 -> JsonNodeFactory.instance.arrayNode().add(value);
            case 1 -> JsonNodeFactory.instance.arrayNode().add(draws.pick(around));
            case 2 -> draws.pick(around);
            case 3 -> value.isArray() && !value.isEmpty() ? value.get(0) : JsonNodeFactory.instance.objectNode();
            default -> IntNode.valueOf(1);
        };
    }
}
