package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@link Schema} over the JSON Schema of an API description: what all of its {@link SchemaParts} allow together. */
final class ApiSchema implements Schema {
    private final ApiDocument document;
    private final List<JsonNode> parts;
    private final JsonNode value;

    ApiSchema(ApiDocument document, List<JsonNode> parts, JsonNode value) {
        this.document = document;
        this.parts = parts;
        this.value = value;
    }

    /** The schema of a value, which decides between alternatives; that is a missing node where there is none yet. */
    static ApiSchema of(ApiDocument document, JsonNode schema, JsonNode value) {
        return new ApiSchema(document, SchemaParts.of(document, List.of(schema), value), value);
    }

    static Type typeOf(JsonNode value) {
        return switch (value.getNodeType()) {
            case STRING -> Type.STRING;
            case NUMBER -> value.isIntegralNumber() ? Type.INTEGER : Type.NUMBER;
            case BOOLEAN -> Type.BOOLEAN;
            case ARRAY -> Type.ARRAY;
            case OBJECT -> Type.OBJECT;
            default -> Type.ANY;
        };
    }

    @Override
    public Type type() {
        List<Type> declared = all("type")
                .map(this::declaredType)
                .filter(type -> type != Type.ANY)
                .toList();
        if (!declared.isEmpty()) {
            return declared.contains(Type.INTEGER) ? Type.INTEGER : declared.get(0);
        } else if (has("properties", "additionalProperties", "required")) {
            return Type.OBJECT;
        } else if (has("items", "prefixItems", "minItems", "maxItems")) {
            return Type.ARRAY;
        } else if (has("pattern", "minLength", "maxLength")) {
            return Type.STRING;
        } else if (has("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")) {
            return Type.NUMBER;
        }
        return constants().stream().findFirst().map(ApiSchema::typeOf).orElse(Type.ANY);
    }

    @Override
    public List<String> choices() {
        return constants().stream()
                .map(one -> one.isValueNode() ? one.asText() : one.toString())
                .toList();
    }

    @Override
    public Range range() {
        return switch (type()) {
            case STRING -> counts("minLength", "maxLength");
            case ARRAY -> counts("minItems", "maxItems");
            case INTEGER, NUMBER ->
                new Range(0 - most("minimum", "exclusiveMinimum", -1), most("maximum", "exclusiveMaximum", 1));
            default -> Range.ALL;
        };
    }

    @Override
    public double step() {
        return numbers("multipleOf")
                .filter(step -> step > 0)
                .map(BigDecimal::valueOf)
                .reduce(ApiSchema::commonMultiple)
                .map(BigDecimal::doubleValue)
                .orElse(0.0);
    }

    @Override
    public boolean isWellFormed(String text) {
        return formats().allMatch(format -> format.test().test(text))
                && patterns().allMatch(pattern -> pattern.isFoundIn(text));
    }

    @Override
    public boolean hasUniqueItems() {
        return all("uniqueItems").anyMatch(JsonNode::asBoolean);
    }

    @Override
    public ApiSchema item() {
        return child(all("items").toList(), value.path(0));
    }

    @Override
    public Optional<Schema> property(String name) {
        return member(name).map(Schema.class::cast);
    }

    @Override
    public boolean requires(String property) {
        return all("required")
                .flatMap(JsonNode::valueStream)
                .anyMatch(name -> name.asText().equals(property));
    }

    /** Nothing for a property that is forbidden, or that only responses have. */
    Optional<ApiSchema> member(String name) {
        List<JsonNode> schemas = declarations(name);
        if (schemas.isEmpty()) {
            schemas = Stream.concat(all("additionalProperties"), all("unevaluatedProperties"))
                    .toList();
        }
        ApiSchema member = child(schemas, value.path(name));
        return schemas.contains(BooleanNode.FALSE) || member.first("readOnly").asBoolean()
                ? Optional.empty()
                : Optional.of(member);
    }

    List<JsonNode> declarations(String name) {
        Stream<JsonNode> byPattern = all("patternProperties")
                .flatMap(JsonNode::propertyStream)
                .filter(entry -> document.pattern(entry.getKey()).isFoundIn(name))
                .map(Map.Entry::getValue);
        return Stream.concat(
                        all("properties").filter(known -> known.has(name)).map(known -> known.path(name)), byPattern)
                .toList();
    }

    List<String> propertyNames() {
        return Stream.concat(
                        all("properties").flatMap(JsonNode::propertyStream).map(Map.Entry::getKey),
                        all("required").flatMap(JsonNode::valueStream).map(JsonNode::asText))
                .distinct()
                .toList();
    }

    /** The values that every enum and const allows, but null. */
    List<JsonNode> constants() {
        return Stream.concat(
                        all("enum").map(list -> list.valueStream().toList()),
                        all("const").map(List::of))
                .reduce((some, others) ->
                        some.stream().filter(new HashSet<>(others)::contains).toList())
                .orElse(List.of())
                .stream()
                .filter(constant -> !constant.isNull())
                .toList();
    }

    boolean isPlain() {
        return type() != Type.OBJECT && type() != Type.ARRAY && type() != Type.ANY;
    }

    Stream<StringFormat> formats() {
        return all("format").flatMap(name -> StringFormat.named(name.asText()).stream());
    }

    Stream<BoundedPattern> patterns() {
        return all("pattern").map(regex -> document.pattern(regex.asText()));
    }

    ApiSchema child(List<JsonNode> schemas, JsonNode childValue) {
        return new ApiSchema(document, SchemaParts.of(document, schemas, childValue), childValue);
    }

    /** The keyword's value in the outermost part that has it, or a missing node. */
    JsonNode first(String keyword) {
        return all(keyword).findFirst().orElse(MissingNode.getInstance());
    }

    private Stream<JsonNode> all(String keyword) {
        return parts.stream().filter(part -> part.has(keyword)).map(part -> part.path(keyword));
    }

    private boolean has(String... keywords) {
        return Stream.of(keywords).anyMatch(keyword -> !first(keyword).isMissingNode());
    }

    private Stream<Double> numbers(String keyword) {
        return all(keyword).filter(JsonNode::isNumber).map(JsonNode::asDouble).filter(Double::isFinite);
    }

    /** OpenAPI 3.1 may list several types. */
    private Type declaredType(JsonNode names) {
        List<Type> types = (names.isArray() ? names.valueStream() : Stream.of(names))
                .flatMap(name ->
                        Stream.of(Type.values()).filter(type -> type.name().equalsIgnoreCase(name.asText())))
                .toList();
        return types.contains(typeOf(value))
                ? typeOf(value)
                : types.stream().findFirst().orElse(Type.ANY);
    }

    private Range counts(String least, String most) {
        return new Range(
                numbers(least).reduce(0.0, Math::max), numbers(most).reduce(Double.POSITIVE_INFINITY, Math::min));
    }

    /** The greatest allowed value of {@code sign} times the number. "Exclusive" is a flag up to 3.0, and a bound in 3.1. */
    private double most(String inclusive, String exclusive, int sign) {
        double most = Double.POSITIVE_INFINITY;
        for (JsonNode part : parts) {
            if (part.path(inclusive).isNumber()) {
                double bound = sign * part.path(inclusive).asDouble();
                most = Math.min(most, part.path(exclusive).booleanValue() ? Math.nextDown(bound) : bound);
            }
            if (part.path(exclusive).isNumber()) {
                most = Math.min(most, Math.nextDown(sign * part.path(exclusive).asDouble()));
            }
            most = Math.min(
                    most,
                    switch (part.path("format").asText()) {
                        case "int32" -> sign > 0 ? Integer.MAX_VALUE : 0x1p31;
                        case "int64" -> Math.nextDown(0x1p63);
                        default -> Double.POSITIVE_INFINITY;
                    });
        }
        return type() == Type.INTEGER ? Math.floor(most) : most;
    }

    private static BigDecimal commonMultiple(BigDecimal one, BigDecimal other) {
        int scale = Math.max(one.scale(), other.scale());
        BigInteger a = one.movePointRight(scale).toBigInteger();
        BigInteger b = other.movePointRight(scale).toBigInteger();
        return new BigDecimal(a.divide(a.gcd(b)).multiply(b), scale);
    }
}
