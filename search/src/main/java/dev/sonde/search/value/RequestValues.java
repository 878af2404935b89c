package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The values of one request. No edit gets out that breaks the schema, or that changes or drops a credential,
 * or that turns a read into a write. */
public final class RequestValues {
    private static final int MAX_FIELDS = 200;

    /** Frameworks let {@code _method} turn a POST into a DELETE. */
    private static final Pattern ID_OF_A_WRITE =
            Pattern.compile("(?i:(.*[-_.\\[])?(uu|gu)?ids?]?(\\[])?|_method)|.*[a-z](Id|ID|Uuid)s?");

    /** {@code droppable} is for an id inside an item, which may go with that item. */
    private record Fixed(List<String> keys, JsonNode value, boolean droppable) {}

    private final Request request;
    private final SecretGuard guard;
    private final List<RequestPart> slots;
    private final ObjectNode root = JsonNodeFactory.instance.objectNode();

    public RequestValues(Request request) {
        KnownSecrets secrets = Secrets.of(request);
        this.request = request.withSecrets(secrets.asGrown());
        this.guard = new SecretGuard(secrets);
        this.slots = RequestPart.of(this.request);
        slots.forEach(slot -> root.set(slot.field().path().get(0), slot.value()));
    }

    /** Outermost first. */
    public List<Field> fields() {
        List<Field> fields =
                new ArrayList<>(slots.stream().map(RequestPart::field).toList());
        for (int i = 0; i < fields.size() && fields.size() < MAX_FIELDS; i++) {
            fields.addAll(children(fields.get(i)));
        }
        return fields.subList(0, Math.min(MAX_FIELDS, fields.size()));
    }

    private List<Field> children(Field field) {
        Set<String> keys = new LinkedHashSet<>();
        for (JsonNode value : values(field)) {
            if (value.isArray() && !value.isEmpty()) {
                keys.add(Field.ITEMS);
            }
            value.fieldNames().forEachRemaining(keys::add);
        }
        return keys.stream()
                .limit(MAX_FIELDS)
                .map(field::child)
                .filter(child -> !isFixedName(request, child.key())
                        && values(child).stream().noneMatch(this::isFixedValue))
                .toList();
    }

    public List<JsonNode> values(Field field) {
        return field.values(root);
    }

    /** Whether the value has no credential in it, and so may be put into another request. */
    public boolean isFree(JsonNode value) {
        return fixedParts(value).isEmpty() && !guard.occursIn(value);
    }

    /** The request with each value of the field changed; nothing if that is not allowed, or changes nothing. */
    public Optional<Request> edit(Field field, UnaryOperator<JsonNode> change) {
        RequestPart slot = slots.stream()
                .filter(one -> one.field().path().get(0).equals(field.path().get(0)))
                .findFirst()
                .orElse(null);
        if (slot == null) {
            return Optional.empty();
        }
        JsonNode after = field.edit(slot.value(), 1, change);
        boolean allowed = after.isMissingNode()
                ? slot.optional()
                : !after.equals(slot.value())
                        && JsonValues.depth(after) <= JsonValues.MAX_DEPTH
                        && (slot.field().nests() || JsonValues.depth(after) == JsonValues.depth(slot.value()))
                        && keeps(fixedParts(slot.value()), fixedParts(after))
                        && guard.allows(slot.value(), after)
                        && Conformance.allows(slot.field().schema(), slot.value(), after);
        return allowed
                ? Optional.of(slot.write().apply(request, after))
                        .filter(changed -> !changed.equals(request)
                                && changed.namedChange().isEmpty())
                : Optional.empty();
    }

    /** A credential may be copied along with what holds it, but no other value may appear under such a name. */
    private static boolean keeps(Set<Fixed> before, Set<Fixed> after) {
        return before.stream().allMatch(one -> one.droppable || after.contains(one))
                && after.stream().allMatch(one -> before.stream().anyMatch(given -> given.value.equals(one.value)));
    }

    /** Each credential and placeholder, with the keys that lead to it. */
    private Set<Fixed> fixedParts(JsonNode value) {
        Set<Fixed> found = new HashSet<>();
        collectFixed(value, new ArrayList<>(), found);
        return found;
    }

    private void collectFixed(JsonNode node, List<String> keys, Set<Fixed> found) {
        if (isFixedValue(node)) {
            found.add(new Fixed(List.copyOf(keys), node, false));
        }
        if (node.isArray()) {
            keys.add(Field.ITEMS);
            node.forEach(item -> collectFixed(item, keys, found));
            keys.remove(keys.size() - 1);
        }
        for (Map.Entry<String, JsonNode> property : node.properties()) {
            keys.add(property.getKey());
            if (isFixedName(request, property.getKey())) {
                boolean droppable = keys.size() > 1 && !Secrets.isSecret(property.getKey());
                found.add(new Fixed(List.copyOf(keys), property.getValue(), droppable));
            } else {
                collectFixed(property.getValue(), keys, found);
            }
            keys.remove(keys.size() - 1);
        }
    }

    private boolean isFixedValue(JsonNode value) {
        return (value.isTextual() && holdsPlaceholder(request, value)) || guard.fixes(value);
    }

    static boolean isFixed(Request request, String name, JsonNode value) {
        SecretGuard guard = new SecretGuard(request.secrets());
        return isFixedName(request, name)
                || holdsPlaceholder(request, value)
                || guard.fixes(value)
                || value.valueStream().anyMatch(guard::fixes);
    }

    /**
     * Whether a field of this name must not change: it holds a credential, or the id of the record that a write
     * changes.
     */
    private static boolean isFixedName(Request request, String name) {
        return Secrets.isSecret(name)
                || request.secrets().declares(name)
                || request.secrets().occurIn(name)
                || (request.isWrite() && ID_OF_A_WRITE.matcher(name).matches());
    }

    private static boolean holdsPlaceholder(Request request, JsonNode value) {
        return request.placeholders().stream().anyMatch(name -> value.toString().contains("${" + name + "}"));
    }
}
