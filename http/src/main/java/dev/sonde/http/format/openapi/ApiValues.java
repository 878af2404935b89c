package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.common.InputException;
import dev.sonde.common.json.Json;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes one value for a schema: the description's own example, default or first choice, or else a small valid one. */
final class ApiValues {
    private static final int OPTIONAL_DEPTH = 4;
    private static final int MAX_DEPTH = 12;
    private static final int OPTIONAL_VALUES = 200;
    private static final int MAX_VALUES = 5_000;
    private static final int MAX_CHARACTERS = 1 << 20;

    private final RequestCollector collector;

    /** The properties of the objects that are being made, by which one that contains itself is known. */
    private final Set<JsonNode> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private int values;
    private double characters;

    private ApiValues(RequestCollector collector) {
        this.collector = collector;
    }

    /** {@code owner} is a parameter or a media type, whose examples come before its schema's. */
    static JsonNode of(ApiDocument document, JsonNode owner, RequestCollector collector) {
        Stream<JsonNode> named = owner.path("examples")
                .valueStream()
                .map(example -> (example.has("$ref")
                        ? document.target(example.path("$ref").asText())
                        : example))
                .flatMap(example ->
                        Stream.of("dataValue", "value", "serializedValue").map(example::path));
        ApiSchema schema = ApiSchema.of(document, owner.path("schema"), MissingNode.getInstance());
        return firstGiven(Stream.concat(Stream.of(owner.path("example"), owner.path("x-example")), named))
                .or(() -> new ApiValues(collector).make(schema, 0, 0))
                .map(value -> ApiScalars.typed(value, ApiSchema.of(document, owner.path("schema"), value)))
                .orElse(NullNode.getInstance());
    }

    private static Optional<JsonNode> firstGiven(Stream<JsonNode> candidates) {
        return candidates
                .filter(value -> !value.isMissingNode() && !value.isNull())
                .findFirst();
    }

    /** {@code variant} counts the items of an array, which may have to differ. Nothing where a limit ends the descent. */
    private Optional<JsonNode> make(ApiSchema schema, int depth, int variant) {
        if (++values > MAX_VALUES || depth > MAX_DEPTH) {
            return Optional.empty();
        }
        List<JsonNode> constants = schema.constants();
        Optional<JsonNode> given = firstGiven(Stream.of(
                        schema.first("example"), schema.first("examples").path(0), schema.first("default")))
                .filter(value -> variant == 0 && (constants.isEmpty() || constants.contains(value)));
        if (given.isPresent() || !constants.isEmpty()) {
            JsonNode value = given.orElseGet(() -> constants.get(variant % constants.size()));
            spend(value.toString().length());
            return Optional.of(value);
        }
        return switch (schema.type()) {
            case OBJECT -> object(schema, depth, variant);
            case ARRAY -> Optional.of(array(schema, depth));
            case BOOLEAN -> Optional.of(BooleanNode.valueOf(variant % 2 == 0));
            case INTEGER, NUMBER -> Optional.of(number(schema, variant));
            case STRING, ANY -> Optional.of(TextNode.valueOf(string(schema, variant)));
        };
    }

    private Optional<JsonNode> object(ApiSchema schema, int depth, int variant) {
        JsonNode identity = schema.first("properties");
        // Once within itself, with only what is required, shows the search that it can nest.
        boolean again = !identity.isMissingNode() && !open.add(identity);
        ObjectNode object = Json.EXACT.createObjectNode();
        for (String name : schema.propertyNames()) {
            boolean required = schema.requires(name);
            if (required || (!again && depth < OPTIONAL_DEPTH && values < OPTIONAL_VALUES)) {
                schema.member(name)
                        .filter(member -> !again || !open.contains(member.first("properties")))
                        .flatMap(member -> make(member, depth + 1, variant))
                        .ifPresent(value -> object.set(name, value));
            }
        }
        if (object.isEmpty()
                && depth < OPTIONAL_DEPTH
                && schema.first("additionalProperties").isObject()) {
            schema.member("key")
                    .flatMap(member -> make(member, depth + 1, variant))
                    .ifPresent(value -> object.set("key", value));
        }
        if (!again) {
            open.remove(identity);
        }
        return Optional.of(object);
    }

    private JsonNode array(ApiSchema schema, int depth) {
        ArrayNode array = Json.EXACT.createArrayNode();
        for (JsonNode place : schema.first("prefixItems")) {
            make(schema.child(List.of(place), MissingNode.getInstance()), depth + 1, 0)
                    .ifPresent(array::add);
        }
        ApiSchema item = schema.item();
        double wanted = Math.min(
                Math.max(
                        depth < OPTIONAL_DEPTH || item.isPlain() ? 1 : 0,
                        schema.range().least()),
                schema.range().most());
        for (int i = array.size(); i < wanted && values <= MAX_VALUES; i++) {
            make(item, depth + 1, schema.hasUniqueItems() ? i : 0).ifPresent(array::add);
        }
        return array;
    }

    /** The allowed number nearest to 1, a whole one if there is any. */
    private static JsonNode number(Schema schema, int variant) {
        Schema.Range range = schema.range();
        BigDecimal step = BigDecimal.valueOf(schema.step() > 0 ? schema.step() : 1);
        if (schema.type() == Schema.Type.INTEGER && step.stripTrailingZeros().scale() > 0) {
            step = new BigDecimal(step.stripTrailingZeros().unscaledValue());
        }
        BigDecimal near = BigDecimal.valueOf(Math.max(
                -Double.MAX_VALUE, Math.min(Double.MAX_VALUE, Math.max(range.least(), Math.min(1, range.most())))));
        BigDecimal above = near.divide(step, 0, RoundingMode.CEILING).multiply(step);
        BigDecimal number = Stream.of(
                        above.add(step.multiply(BigDecimal.valueOf(variant))),
                        above.subtract(step.multiply(BigDecimal.valueOf(Math.max(1, variant)))))
                .filter(candidate -> range.holds(candidate.doubleValue()))
                .findFirst()
                .orElseGet(() -> Double.isFinite(range.least() + range.most())
                        ? BigDecimal.valueOf((float) ((range.least() + range.most()) / 2))
                        : near)
                .stripTrailingZeros();
        return number.scale() <= 0
                ? JsonNodeFactory.instance.numberNode(number.toBigInteger())
                : DecimalNode.valueOf(number);
    }

    private String string(ApiSchema schema, int variant) {
        Schema.Range range = schema.range();
        spend(Math.max(0, range.least()));
        int least = (int) Math.max(0, range.least());
        String word = (variant == 0 ? "" : String.valueOf(variant)) + "sample";
        int length = (int) Math.max(least, Math.min(word.length(), range.most()));
        String plain = word.repeat(length / word.length() + 1).substring(0, length);
        Predicate<String> valid = text -> !text.isEmpty() && WireSchemas.accepts(schema, text);
        Optional<String> found = Stream.concat(schema.formats().map(StringFormat::example), Stream.of(plain))
                .filter(valid)
                .findFirst()
                .or(() -> schema.patterns()
                        .flatMap(pattern -> pattern.example(least, valid).stream())
                        .findFirst());
        if (found.isEmpty() && !schema.isWellFormed(plain)) {
            collector.note("Sonde could make no text for the pattern or format "
                    + schema.first("pattern").asText(schema.first("format").asText())
                    + ", and sends one that breaks it. Give that schema an example.");
        }
        return found.orElse(plain);
    }

    private void spend(double length) {
        characters += length;
        if (characters > MAX_CHARACTERS) {
            throw new InputException("the least value that its schema allows is larger than 1 MB; give it an example");
        }
    }
}
