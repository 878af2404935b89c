package dev.sonde.report.page;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Texts;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.vertical.trace.LayeredRun;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Opens whatever the explorer can show, by its content: a profile, a search's folder, or a command's saved JSON. */
public final class Documents {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final int FORMAT = 1;
    private static final long MAX_JSON_BYTES = 256 << 20;

    /** An object that starts with a key. */
    private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*[\"}]");

    private static final List<String> SEARCH_LISTS =
            List.of("generations", "bottlenecks", "inputs", "timeouts", "cached", "placeholders", "warnings");
    private static final List<String> DIFF_LISTS = List.of("regressions", "improvements", "useCases", "warnings");

    private Documents() {}

    public static ObjectNode open(Path given, Sources sources) {
        Path file = Files.isDirectory(given) ? given.resolve("result.json") : given;
        if (Files.isDirectory(given) && !Files.exists(file)) {
            throw new InputException(given + " is a folder without a search's result.json. Name a file in it.");
        }
        Path folder = file.toAbsolutePath().resolve("..").normalize();
        ObjectNode document = isJson(file)
                ? ofResult(Inputs.withinHeap(file, MAX_JSON_BYTES, () -> read(file)), file, folder)
                : ProfileDocument.of(file, sources);
        boolean namedByFolder = file.endsWith("result.json") && folder.getFileName() != null;
        return document.put("title", String.valueOf(namedByFolder ? folder.getFileName() : file.getFileName()));
    }

    /** The files' documents, followed by the layers of each recording that has metrics. Those replace an empty profile. */
    public static List<ObjectNode> withLayers(List<Path> files, List<ObjectNode> documents) {
        List<ObjectNode> all = new ArrayList<>(documents);
        for (int i = 0; i < files.size(); i++) {
            ObjectNode profile = documents.get(i);
            // A pipe cannot be read again.
            Optional<LayeredRun> run =
                    profile.path("format").asText().equals("sonde") && Files.isRegularFile(files.get(i))
                            ? LayeredRun.tryToRead(files.get(i))
                            : Optional.empty();
            if (run.isPresent()) {
                ObjectNode layers = LayersDocument.of(run.get())
                        .put("title", profile.path("title").asText());
                if (run.get().info().events().isEmpty()) {
                    all.set(i, layers);
                } else {
                    all.add(layers);
                }
            }
        }
        return all;
    }

    /** The patterns of each recording that was made with {@code --flow}. */
    public static List<ObjectNode> patterns(List<Path> files, List<ObjectNode> documents, Sources sources) {
        return IntStream.range(0, files.size())
                .filter(i -> Files.isRegularFile(files.get(i))
                        && documents.get(i).get("environment") instanceof POJONode facts
                        && facts.getPojo() instanceof Map<?, ?> map
                        && map.containsKey(ProfileInfo.FLOW))
                .boxed()
                .flatMap(i -> PatternsDocument.ofRecording(files.get(i), sources).stream()
                        .map(patterns -> patterns.put(
                                "title", documents.get(i).path("title").asText())))
                .toList();
    }

    /** For a result that was not saved as a file. Its own file names must be absolute. */
    public static ObjectNode ofResult(String json, String title) {
        try {
            return ofResult(JSON.readTree(json), Path.of(title), Path.of("")).put("title", title);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** A pipe cannot be looked into twice, and is taken for a profile. */
    private static boolean isJson(Path file) {
        return Files.isRegularFile(file) && JSON_START.matcher(Texts.head(file)).lookingAt();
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

    private static ObjectNode ofResult(JsonNode json, Path file, Path folder) {
        String kind = json.path("kind").asText();
        if (!(json instanceof ObjectNode result) || !(kind.equals("search") || kind.equals("diff"))) {
            throw new InputException(file + " is JSON, but not that of sonde search or sonde diff. Give one of those,"
                    + " or a profile. For patterns, use sonde mine --report.");
        }
        if (json.path("format").asInt() != FORMAT) {
            throw new InputException(file + " has format " + json.path("format").asInt()
                    + ", and this Sonde reads format " + FORMAT + ". Use a newer Sonde.");
        }
        for (String list : kind.equals("search") ? SEARCH_LISTS : DIFF_LISTS) {
            if (!json.path(list).isArray()) {
                throw new InputException(file + " lacks the list \"" + list + "\". Save the result again, whole.");
            }
        }
        return kind.equals("search") ? SearchDocument.of(result, file, folder) : ComparisonDocument.of(result, folder);
    }

    /** The file of that name in the folder, wherever it was when the result was saved. */
    static Path beside(Path folder, String savedPath) {
        return folder.resolve(
                savedPath.substring(savedPath.lastIndexOf('/') + 1).replace('\0', '?'));
    }
}
