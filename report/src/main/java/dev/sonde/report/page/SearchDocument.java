package dev.sonde.report.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.ShellWords;
import dev.sonde.http.replay.CurlLines;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.profile.Event;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.scope.CodeScope;
import dev.sonde.search.contrast.MeanStacks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code views/search.js} shows: {@code result.json}, with the stacks and inputs that were saved beside it. */
final class SearchDocument {
    /** Of a URL that is only read. The commands have it whole. */
    private static final int MAX_URL_CHARS = 160;

    private static final int MAX_CURL_CHARS = 2_000_000;

    private SearchDocument() {}

    static ObjectNode of(ObjectNode result, Path folder) {
        List<JsonNode> inputs = new ArrayList<>(List.of(result.path("inFlight")));
        result.path("inputs").forEach(inputs::add);
        result.path("findings").forEach(inputs::add);
        result.path("timeouts").forEach(inputs::add);
        for (JsonNode input : inputs) {
            if (input instanceof ObjectNode saved && result.has("subject")) {
                // The server of a searched method is gone, so nothing can be sent to it again.
                saved.remove(List.of("file", "test", "curl", "replay"));
            } else if (input instanceof ObjectNode saved) {
                addCommands(saved, result.path("replayFlags"), folder);
            }
        }
        result.findParents("url").forEach(SearchDocument::shortenUrl);
        result.remove("stacks");
        Path stacks = Documents.beside(folder, result.path("stacksFile").asText(MeanStacks.FILE));
        result.remove("stacksFile");
        return Files.isRegularFile(stacks) ? result.put("stacks", pack(stacks)) : result;
    }

    private static void addCommands(ObjectNode input, JsonNode flags, Path folder) {
        Path file = Documents.beside(folder, input.path("file").asText());
        input.remove(List.of("file", "curl", "replay"));
        if (Files.isRegularFile(file)) {
            List<String> replay = new ArrayList<>(List.of("sonde", "replay", near(file)));
            flags.forEach(flag -> replay.add(flag.asText()));
            input.put("replay", ShellWords.join(replay));
            String curl = CurlLines.of(SavedInput.read(file).input().requests());
            if (curl.length() <= MAX_CURL_CHARS) {
                input.put("curl", curl);
            }
        }
    }

    private static void shortenUrl(JsonNode request) {
        String url = request.path("url").asText();
        if (url.length() > MAX_URL_CHARS) {
            ((ObjectNode) request)
                    .put(
                            "url",
                            String.format(
                                    Locale.ROOT,
                                    "%s… (%,d characters)",
                                    url.substring(0, MAX_URL_CHARS),
                                    url.length()));
        }
    }

    private static String near(Path file) {
        Path here = Path.of("").toAbsolutePath();
        Path absolute = file.toAbsolutePath().normalize();
        return (absolute.startsWith(here) ? here.relativize(absolute) : absolute).toString();
    }

    private static String pack(Path file) {
        StackTable table = new StackTable();
        List<Event> events = Profiles.read(
                        file,
                        sample -> table.addPlain(
                                new Event(sample.useCase(), sample.event().unit()), sample, ""))
                .events();
        String unit = events.isEmpty() ? "" : events.get(0).unit();
        return StackPacker.pack(
                table,
                List.of(new Event(MeanStacks.SLOW, unit), new Event(MeanStacks.FAST, unit)),
                Sources.Found.NONE,
                CodeScope.byName());
    }
}
