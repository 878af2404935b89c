package dev.sonde.http.format.openapi;

import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Schemas of what a URL or a form holds, which is text however the API's own schema is shaped. */
final class WireSchemas {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}+(\\.\\d{1,40}+)?");

    private WireSchemas() {}

    /** An object with these properties and no others. */
    record Fields(Map<String, Schema> fields, Set<String> required) implements Schema {
        @Override
        public Type type() {
            return Type.OBJECT;
        }

        @Override
        public Optional<Schema> property(String name) {
            return Optional.ofNullable(fields.get(name));
        }

        @Override
        public boolean requires(String property) {
            return required.contains(property);
        }
    }

    /** Text whose inner structure a change would break. */
    record Fixed(String text) implements Schema {
        @Override
        public Type type() {
            return Type.STRING;
        }

        @Override
        public List<String> choices() {
            return List.of(text);
        }
    }

    /** An array written as one text, such as {@code 1,2,3}. */
    record Joined(Schema array, String separator) implements Schema {
        @Override
        public Type type() {
            return Type.STRING;
        }

        @Override
        public boolean isWellFormed(String text) {
            List<String> items = List.of(text.split(Pattern.quote(separator), -1));
            Set<String> distinct = new HashSet<>(items);
            Schema item = array.item();
            return array.range().holds(items.size())
                    && (!array.hasUniqueItems() || distinct.size() == items.size())
                    && distinct.stream().allMatch(one -> accepts(item, one));
        }
    }

    /** Whether the text spells a plain value that the schema allows. */
    static boolean accepts(Schema schema, String text) {
        if (!schema.choices().isEmpty()) {
            return schema.choices().contains(text);
        }
        return switch (schema.type()) {
            case STRING -> schema.range().holds(text.codePointCount(0, text.length())) && schema.isWellFormed(text);
            case BOOLEAN -> text.equals("true") || text.equals("false");
            case INTEGER, NUMBER ->
                NUMBER.matcher(text).matches()
                        && (schema.type() == Schema.Type.NUMBER || !text.contains("."))
                        && schema.range().holds(Double.parseDouble(text))
                        && (schema.step() == 0
                                || new BigDecimal(text)
                                                .remainder(BigDecimal.valueOf(schema.step()))
                                                .signum()
                                        == 0);
            case ANY -> true;
            case ARRAY, OBJECT -> false;
        };
    }
}
