package dev.sonde.http.format;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.common.InputException;
import dev.sonde.common.json.Json;
import dev.sonde.http.redact.Secrets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses JSON and YAML into one kind of tree. Errors give the position, but none of the text. */
public final class DocumentTrees {
    public static final String MEND = "Mend it, or export it again.";

    static final Pattern FRACTION = Pattern.compile("^-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][-+]?[0-9]{1,2})?$");

    private static final int MAX_YAML_DEPTH = 200;
    private static final int MAX_ALIASED_VALUES = 1_000_000;

    private final Path file;
    private long valuesLeft;

    private DocumentTrees(RequestSource source) {
        file = source.file();
        valuesLeft = (long) source.text().length() + MAX_ALIASED_VALUES;
    }

    /** {@code lost} gets what a repeated key overrides. {@code remedy} ends the message for JSON that is not valid. */
    public static JsonNode json(RequestSource source, String remedy, Consumer<Skipped> lost) {
        try {
            return RepeatedJsonKeys.parse(
                    source.text(),
                    (key, line) -> lost.accept(new Skipped(source.file() + ":" + line, RepeatedJsonKeys.why(key))));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw invalid(source, "JSON" + where, e.getOriginalMessage().split(" \\(|: | in |\n| '", 2)[0], remedy, e);
        }
    }

    /** Jackson's own YAML reader would turn an alias into its name. {@code lost} gets what a repeated key overrides. */
    public static JsonNode yaml(RequestSource source, Consumer<Skipped> lost) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(MAX_YAML_DEPTH);
        options.setMaxAliasesForCollections(10_000);
        options.setWarnOnDuplicateKeys(false);
        SpelledScalars scalars = new SpelledScalars(
                options,
                (key, line) -> lost.accept(new Skipped(
                        source.file() + ":" + line,
                        "the key " + Secrets.masked(key)
                                + " comes again further down, and only the last is read; merge them")));
        DumperOptions unused = new DumperOptions();
        Yaml yaml = new Yaml(scalars, new Representer(unused), unused, options, new JsonScalars());
        try {
            return new DocumentTrees(source).tree(yaml.load(source.text()), 0);
        } catch (MarkedYAMLException e) {
            throw invalid(source, "YAML at line " + (e.getProblemMark().getLine() + 1), e.getProblem(), MEND, e);
        } catch (YAMLException e) {
            throw invalid(source, "YAML", String.valueOf(e.getMessage()), MEND, e);
        }
    }

    private JsonNode tree(@Nullable Object value, int depth) {
        if (--valuesLeft < 0 || depth > MAX_YAML_DEPTH) {
            throw new InputException(file + " has YAML aliases that contain themselves or expand to more than "
                    + MAX_ALIASED_VALUES + " values. Use $ref in their place.");
        }
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = Json.EXACT.createObjectNode();
            map.forEach((key, child) -> object.set(tree(key, depth + 1).asText(), tree(child, depth + 1)));
            return object;
        }
        if (value instanceof Collection<?> list) {
            ArrayNode array = Json.EXACT.createArrayNode();
            list.forEach(child -> array.add(tree(child, depth + 1)));
            return array;
        }
        if (value instanceof JsonNode spelled) {
            return spelled;
        }
        return value instanceof String text ? TextNode.valueOf(text) : Json.EXACT.valueToTree(value);
    }

    private static InputException invalid(RequestSource source, String what, String cause, String remedy, Exception e) {
        return new InputException(source.file() + " is not valid " + what + " (" + cause + "). " + remedy, e);
    }

    /** OpenAPI asks for YAML 1.2, in which NO, 010 and 2024-01-01 are not a boolean, an octal number and a date. */
    private static final class JsonScalars extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.BOOL, Pattern.compile("^(?:true|false|True|False|TRUE|FALSE)$"), "tfTF");
            addImplicitResolver(Tag.INT, Pattern.compile("^(?:0|-?[1-9][0-9]*)$"), "-0123456789");
            addImplicitResolver(Tag.FLOAT, FRACTION, "-0123456789");
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
        }
    }
}
