package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A request's values in one line, with what repeats folded: {@code body = "[" x 900 + "a"}. It holds no secret. */
public final class Excerpt {
    private static final int MAX_CHARS = 240;
    private static final int FOLD_FROM_CHARS = 12;

    private Excerpt() {}

    public static String of(Request request) {
        String all = RequestPart.of(Secrets.starred(request)).stream()
                .map(slot -> slot.field().name() + " = " + fold(slot.value()))
                .collect(Collectors.joining(", "));
        return all.length() > MAX_CHARS ? all.substring(0, MAX_CHARS) + "..." : all;
    }

    private static String fold(JsonNode value) {
        if (value.isTextual()) {
            return fold(value.asText());
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(property -> TextNode.valueOf(property.getKey()) + ": " + fold(property.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (!value.isArray()) {
            return Extent.DIGITS.appliesTo(value)
                    ? "a number of " + Extent.DIGITS.sizeOf(value) + " digits"
                    : value.toString();
        }
        List<String> items = new ArrayList<>();
        for (int from = 0, end = 1; from < value.size(); end++) {
            if (end == value.size() || !value.get(end).equals(value.get(from))) {
                items.add(fold(value.get(from)) + (end - from > 1 ? " x " + (end - from) : ""));
                from = end;
            }
        }
        return "[" + String.join(", ", items) + "]";
    }

    private static String fold(String text) {
        return text.length() < FOLD_FROM_CHARS
                ? TextNode.valueOf(text).toString()
                : RepeatedText.of(text).pieces().stream()
                        .map(piece -> TextNode.valueOf(piece.unit()) + (piece.count() > 1 ? " x " + piece.count() : ""))
                        .collect(Collectors.joining(" + "));
    }
}
