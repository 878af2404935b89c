package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.InputException;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.text.Url;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.parser.converter.SwaggerConverter;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** An API description in the shape of OpenAPI 3. References are followed on demand, and never out of the file. */
final class ApiDocument {
    private static final int MAX_HOPS = 50;

    private final JsonNode root;
    private final Map<String, BoundedPattern> patterns = new ConcurrentHashMap<>();
    private final Set<String> unresolved = ConcurrentHashMap.newKeySet();

    ApiDocument(Path file, JsonNode written) {
        String version =
                written.path(written.has("openapi") ? "openapi" : "swagger").asText();
        if (!version.matches(written.has("openapi") ? "3(\\..*)?" : "2(\\.0)?")) {
            throw new InputException(file + " is OpenAPI version " + version + ". Convert it to 2.0, 3.0, 3.1 or 3.2.");
        }
        ApiScalars.typeInPlace(written);
        root = written.has("openapi") ? written : upgraded(file, written);
    }

    JsonNode root() {
        return root;
    }

    /** What a $ref points at; a missing node if that is not in this file. */
    JsonNode target(String reference) {
        JsonNode target =
                reference.startsWith("#/") ? root.at(Url.decode(reference.substring(1))) : MissingNode.getInstance();
        if (target.isMissingNode()) {
            unresolved.add(reference);
        }
        return target;
    }

    /** The node itself, or what it refers to; an {@link InputException} if that cannot be had. */
    JsonNode resolve(JsonNode node) {
        JsonNode resolved = node;
        for (int hop = 0; resolved.has("$ref"); hop++) {
            resolved = target(resolved.path("$ref").asText());
            if (resolved.isMissingNode() || hop == MAX_HOPS) {
                throw new InputException(
                        "its $ref " + printable(node.path("$ref").asText())
                                + " leads to nothing in this file, and Sonde opens no other; bundle the description into one file");
            }
        }
        return resolved;
    }

    /** The references that led nowhere so far. */
    List<String> unresolved() {
        return unresolved.stream().map(ApiDocument::printable).sorted().toList();
    }

    BoundedPattern pattern(String regex) {
        return patterns.computeIfAbsent(regex, BoundedPattern::new);
    }

    private static String printable(String reference) {
        return Url.parse(reference)
                .filter(url -> !url.origin().isEmpty())
                .map(url -> SecretMasker.maskedUrl(url, KnownSecrets.NONE))
                .orElse(reference);
    }

    private static JsonNode upgraded(Path file, JsonNode swagger) {
        ObjectNode input = swagger.deepCopy();
        input.put("swagger", "2.0").remove(List.of("definitions", "host", "basePath", "schemes"));
        input.putObject("info");
        ParseOptions options = new ParseOptions();
        options.setResolve(false);
        SwaggerParseResult result;
        try {
            result = new SwaggerConverter().readContents(input.toString(), List.of(), options);
        } catch (RuntimeException e) {
            throw new InputException(file + " is not valid OpenAPI 2.0. Check it with a validator.", e);
        }
        if (result.getOpenAPI() == null) {
            throw new InputException(
                    file + " is not valid OpenAPI 2.0 " + result.getMessages() + ". Check it with a validator.");
        }
        ObjectNode upgraded = Json.mapper().valueToTree(result.getOpenAPI());
        upgraded.putArray("servers")
                .addObject()
                .put("url", swagger.path("basePath").asText(""));
        // The converter drops the methods and fields that it does not know, and those must be read or listed.
        swagger.path("paths").properties().forEach(path -> {
            if (upgraded.path("paths").path(path.getKey()) instanceof ObjectNode item) {
                path.getValue()
                        .propertyStream()
                        .filter(field -> !field.getKey().equals("parameters"))
                        .forEach(field -> item.putIfAbsent(field.getKey(), field.getValue()));
            }
        });
        // Schemas need no converting. The converter's references lead to the second place, and their own to the first.
        if (swagger.has("definitions")) {
            upgraded.set("definitions", swagger.get("definitions"));
            upgraded.withObjectProperty("components").set("schemas", swagger.get("definitions"));
        }
        return upgraded;
    }
}
