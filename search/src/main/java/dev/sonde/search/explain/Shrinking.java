package dev.sonde.search.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.Schema;
import dev.sonde.search.explain.SearchFinding.Parameter;
import dev.sonde.search.trial.Input;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.Extent;
import dev.sonde.search.value.Field;
import dev.sonde.search.value.JsonValues;
import dev.sonde.search.value.RepeatedText;
import dev.sonde.search.value.RequestValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Takes away what a slow input does not need: requests, then parameters, then parts of values. */
record Shrinking(VariantMeasurer measurer) {
    private static final int MAX_PARAMETERS = 30;
    private static final int MAX_DISTINCT_ITEMS = 8;
    private static final int PARTS_OF_PLAIN_TEXT = 4;

    private record Step(int user, Request request) {}

    /** A field in all requests of one route, which change together. */
    private record Place(String route, Field field) {}

    private Input input() {
        return measurer.least().input();
    }

    void dropRequests() {
        if (measurer.accepts(Input.of(measurer.least().slow().request()))) {
            return;
        }
        List<Step> steps = new ArrayList<>();
        for (int user = 0; user < input().users().size(); user++) {
            for (Request request : input().users().get(user)) {
                steps.add(new Step(user, request));
            }
        }
        DeltaDebugging.minimise(
                steps,
                rest -> measurer.accepts(new Input(List.copyOf(rest.stream()
                        .collect(groupingBy(Step::user, TreeMap::new, mapping(Step::request, toList())))
                        .values()))));
    }

    /** Leaves each parameter out, or failing that makes it as simple as can be, and keeps that if the cost stays. */
    List<Parameter> dropParameters() {
        List<Parameter> parameters = new ArrayList<>();
        for (Place place : places()) {
            List<JsonNode> values = values(place);
            if (values.isEmpty() || (place.field.isItems() && values.get(0).isContainerNode())) {
                continue;
            }
            Schema schema = place.field.schema();
            VariantMeasurer.Reading without = null;
            boolean kept = false;
            List<UnaryOperator<JsonNode>> tries = List.of(value -> Field.REMOVED, value -> simplest(value, schema));
            for (UnaryOperator<JsonNode> change : tries.subList(place.field.isItems() ? 1 : 0, tries.size())) {
                Optional<Input> variant = kept ? Optional.empty() : edit(place, change);
                if (variant.isPresent()) {
                    kept = measurer.accepts(variant.get());
                    without = measurer.read(variant.get()).orElse(without);
                }
            }
            if (without != null && !measurer.wasCutShort()) {
                parameters.add(new Parameter(
                        place.route, place.field.name(), !kept, without.slow().cost(measurer.fitness)));
            }
        }
        return parameters;
    }

    private static JsonNode simplest(JsonNode value, Schema schema) {
        if (!schema.choices().isEmpty()) {
            return schema.choices().stream()
                    .filter(choice -> !choice.equals(value.asText()))
                    .map(choice -> JsonValues.scalar(choice, schema))
                    .findFirst()
                    .orElse(value);
        }
        return switch (value.getNodeType()) {
            case STRING -> Extent.LENGTH.resize(TextNode.valueOf("a"), 1, schema);
            case NUMBER -> Extent.number(1, schema);
            case BOOLEAN -> BooleanNode.valueOf(!value.booleanValue());
            case ARRAY -> value.size() > 1 ? Extent.ITEMS.resize(value, 1, schema) : value;
            default -> value;
        };
    }

    /** Drops the pieces of texts and the kinds of items that add little, and the needless letters of what repeats. */
    void simplifyValues() {
        for (Place place : places()) {
            JsonNode largest = values(place).stream()
                    .max(Comparator.comparingInt(value -> value.toString().length()))
                    .orElse(Field.REMOVED);
            if (largest.isTextual()
                    && place.field.schema().choices().isEmpty()
                    && values(place).size() == 1) {
                simplifyText(place, largest.asText());
            } else if (largest.isArray() && largest.valueStream().distinct().count() <= MAX_DISTINCT_ITEMS) {
                DeltaDebugging.minimise(
                        largest.valueStream().distinct().toList(),
                        kinds -> accepts(place, value -> keeping(kinds, value)));
            }
        }
    }

    private static JsonNode keeping(List<JsonNode> kinds, JsonNode value) {
        List<JsonNode> kept = value.valueStream().filter(kinds::contains).toList();
        return value.isArray() ? JsonNodeFactory.instance.arrayNode().addAll(kept) : value;
    }

    private void simplifyText(Place place, String text) {
        List<RepeatedText.Piece> pieces = new ArrayList<>();
        for (RepeatedText.Piece piece : RepeatedText.of(text).pieces()) {
            int step = piece.count() > 1 ? piece.length() : piece.length() / PARTS_OF_PLAIN_TEXT + 1;
            for (int at = 0; at < piece.unit().length(); at += step) {
                pieces.add(new RepeatedText.Piece(
                        piece.unit().substring(at, Math.min(piece.unit().length(), at + step)), piece.count()));
            }
        }
        RepeatedText runs =
                new RepeatedText(DeltaDebugging.minimise(pieces, rest -> accepts(place, new RepeatedText(rest))));
        for (int i = 0; i < runs.pieces().size(); i++) {
            RepeatedText before = runs;
            int index = i;
            RepeatedText.Piece piece = runs.pieces().get(i);
            if (piece.count() > 1) {
                List<String> letters = DeltaDebugging.minimise(
                        piece.unit().codePoints().mapToObj(Character::toString).toList(),
                        rest -> accepts(place, before.with(index, shorter(piece, rest))));
                runs = runs.with(i, shorter(piece, letters));
            }
        }
    }

    /** More repeats of a shorter unit, such that a cost of repeats times length stays as it is. */
    private static RepeatedText.Piece shorter(RepeatedText.Piece piece, List<String> letters) {
        String unit = String.join("", letters);
        return new RepeatedText.Piece(
                unit, (int) (piece.count() * Math.sqrt((double) piece.unit().length() / unit.length())));
    }

    private boolean accepts(Place place, RepeatedText text) {
        return accepts(place, value -> TextNode.valueOf(text.text()));
    }

    private boolean accepts(Place place, UnaryOperator<JsonNode> change) {
        return edit(place, change).filter(measurer::accepts).isPresent();
    }

    /** The slow request's fields come first. */
    private List<Place> places() {
        List<Request> requests = new ArrayList<>(input().requests());
        requests.add(0, measurer.least().slow().request());
        return requests.stream()
                .distinct()
                .flatMap(request -> new RequestValues(request)
                        .fields().stream().map(field -> new Place(Dimension.route(request), field)))
                .distinct()
                .limit(MAX_PARAMETERS)
                .toList();
    }

    private List<JsonNode> values(Place place) {
        return input().requests().stream()
                .filter(request -> Dimension.route(request).equals(place.route))
                .flatMap(request -> new RequestValues(request).values(place.field).stream())
                .toList();
    }

    private Optional<Input> edit(Place place, UnaryOperator<JsonNode> change) {
        UnaryOperator<Request> edit = request -> Dimension.route(request).equals(place.route)
                ? new RequestValues(request).edit(place.field, change).orElse(request)
                : request;
        return Optional.of(new Input(input().map(edit))).filter(changed -> !changed.equals(input()));
    }
}
