package dev.sonde.common.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.nio.file.Path;

/**
 * The ways in which Sonde reads and writes JSON. The mappers are shared, so never configure one. A format that needs
 * one more rule derives it with {@code reader().with(...)}, {@code writer().with(...)} or {@code rebuild()}.
 */
public final class Json {
    /** Standard JSON, as programs write it. */
    public static final JsonMapper STANDARD = new JsonMapper();

    /** For files that people edit: comments and trailing commas are allowed, and text after the value is an error. */
    public static final JsonMapper LENIENT = lenient().build();

    /** As {@link #LENIENT}, and a decimal keeps every digit, so that a request's body is sent as it was written. */
    public static final JsonMapper EXACT = lenient()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** For results: null fields are left out, a path is written as it was given, and unknown fields are skipped. */
    public static final JsonMapper RESULTS = JsonMapper.builder()
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .addModule(new SimpleModule().addSerializer(Path.class, ToStringSerializer.instance))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Json() {}

    private static JsonMapper.Builder lenient() {
        return JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }
}
