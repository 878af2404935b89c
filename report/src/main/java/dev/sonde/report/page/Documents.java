package dev.sonde.report.page;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Texts;
import dev.sonde.common.json.Json;
import dev.sonde.report.json.ResultJson;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Opens a result that was saved: a search's folder, or the JSON of {@code search} or {@code diff}. */
public final class Documents {
    static final ObjectMapper JSON = Json.RESULTS;

    /** Earlier releases wrote fewer fields. This reads a list that is absent as empty. */
    static final JsonMapper SAVED = Json.RESULTS
            .rebuild()
            .withConfigOverride(
                    List.class, lists -> lists.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL)))
            .build();

    private static final long MAX_JSON_BYTES = 256 << 20;

    /** An object that starts with a key. */
    private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*[\"}]");

    private static final List<String> SEARCH_LISTS =
            List.of("generations", "bottlenecks", "inputs", "timeouts", "cached", "placeholders", "warnings");
    private static final List<String> DIFF_LISTS = List.of("regressions", "improvements", "useCases", "warnings");

    private Documents() {}

    /** Whether {@link #open} is the way to read it. A pipe cannot be looked into twice, and is taken for a profile. */
    public static boolean isSavedResult(Path given) {
        return Files.isDirectory(given)
                || (Files.isRegularFile(given)
                        && JSON_START.matcher(Texts.head(given)).lookingAt());
    }

    public static PageDocument open(Path given) {
        Path file = Files.isDirectory(given) ? given.resolve("result.json") : given;
        if (Files.isDirectory(given) && !Files.exists(file)) {
            throw new InputException(given + " is a folder without a search's result.json. Name a file in it.");
        }
        Path folder = file.toAbsolutePath().resolve("..").normalize();
        JsonNode json = Inputs.withinHeap(file, MAX_JSON_BYTES, () -> read(file));
        Object content = content(json, file, folder);
        return new PageDocument(
                json.path("kind").asText(),
                Titles.of(file, List.of()),
                content,
                json.path("warnings").valueStream().map(JsonNode::asText).toList());
    }

    private static JsonNode read(Path file) {
        try (Reader in = Texts.open(file, MAX_JSON_BYTES)) {
            return JSON.readTree(in);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new InputException(file + " is damaged JSON" + line + ". Save the result again.", e);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
    }

    private static Object content(JsonNode json, Path file, Path folder) {
        String kind = json.path("kind").asText();
        if (!kind.equals("search") && !kind.equals("diff")) {
            throw new InputException(file + " is JSON, but not that of sonde search or sonde diff. Give one of those,"
                    + " or a profile. For patterns, use sonde mine --report.");
        }
        if (json.path("format").asInt() != ResultJson.FORMAT) {
            throw new InputException(file + " has format " + json.path("format").asInt()
                    + ", and this Sonde reads format " + ResultJson.FORMAT + ". Use a newer Sonde.");
        }
        for (String list : kind.equals("search") ? SEARCH_LISTS : DIFF_LISTS) {
            if (!json.path(list).isArray()) {
                throw new InputException(file + " lacks the list \"" + list + "\". Save the result again, whole.");
            }
        }
        return kind.equals("search")
                ? SearchDocument.of(json, file, folder)
                : ComparisonDocument.ofSaved(json, file, folder);
    }

    /** The file of that name in the folder, wherever it was when the result was saved. */
    static Path beside(Path folder, String savedPath) {
        return folder.resolve(
                savedPath.substring(savedPath.lastIndexOf('/') + 1).replace('\0', '?'));
    }
}
