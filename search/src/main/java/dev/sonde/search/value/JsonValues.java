package dev.sonde.search.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** JSON trees in which numbers keep all their digits. */
public final class JsonValues {
    /** Half of what Jackson reads by default, so that one tree can be grafted into another and still be written. */
    public static final int MAX_DEPTH = 490;

    private static final int MAX_EXPONENT = 400;
    private static final Pattern PLAIN_SCALAR = Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?|true|false");
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNumberLength(Integer.MAX_VALUE)
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private JsonValues() {}

    static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(MAPPER.readTree(text)).filter(node -> !node.isMissingNode() && !hasVastNumber(node));
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }

    /** A text from a URL, a form or a schema's choices as a value. */
    public static JsonNode scalar(String text, Schema schema) {
        boolean plain = schema.type() != Schema.Type.STRING
                && PLAIN_SCALAR.matcher(text).matches();
        return (plain ? parse(text) : Optional.<JsonNode>empty()).orElse(TextNode.valueOf(text));
    }

    /** Arithmetic on 1e9999999 takes seconds. */
    private static boolean hasVastNumber(JsonNode node) {
        return node.isBigDecimal()
                ? Math.abs((long) node.decimalValue().scale())
                        > node.decimalValue().precision() + MAX_EXPONENT
                : node.valueStream().anyMatch(JsonValues::hasVastNumber);
    }

    public static JsonNode number(BigDecimal value) {
        return value.scale() <= 0 ? BigIntegerNode.valueOf(value.toBigInteger()) : DecimalNode.valueOf(value);
    }

    /** Containers on the longest way down; 0 for a scalar. */
    static int depth(JsonNode node) {
        int deepest = 0;
        for (JsonNode child : node) {
            deepest = Math.max(deepest, depth(child));
        }
        return node.isContainerNode() ? deepest + 1 : 0;
    }
}
