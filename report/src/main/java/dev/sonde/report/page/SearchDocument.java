package dev.sonde.report.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.sonde.common.InputException;
import dev.sonde.common.ShellWords;
import dev.sonde.http.replay.CurlLines;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.format.Profiles;
import dev.sonde.report.Answer;
import dev.sonde.report.search.SearchAnswer;
import dev.sonde.report.search.SearchProblems;
import dev.sonde.report.text.LikelyProblem;
import dev.sonde.search.SearchResult;
import dev.sonde.search.contrast.MeanStacks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code views/search.js} shows: a search's answer, with the stacks and inputs that were saved beside it.
 *
 * @param remedy for the headline's cause, if that is a named problem
 * @param evidence the sentence beneath the headline
 * @param commands by the file that the result names; there is none for a file that is gone
 */
record SearchDocument(
        String headline,
        @Nullable String remedy,
        String evidence,
        List<LikelyProblem> problems,
        @JsonUnwrapped SearchResult result,
        Map<String, Commands> commands,
        @Nullable String stacks) {
    /** Of a URL that is only read. The commands have it whole. */
    private static final int MAX_URL_CHARS = 160;

    private static final int MAX_CURL_CHARS = 2_000_000;

    /** Shortens the URLs that it writes. */
    private static final JsonMapper MAPPER = Documents.SAVED
            .rebuild()
            .addMixIn(MaskedRequest.class, WithShortUrl.class)
            .build();

    /** Two ways to send a saved input again. {@code curl} is null if it is too long for a page. */
    record Commands(String replay, @Nullable String curl) {}

    /** @param json the content of {@code file} */
    static ObjectNode of(JsonNode json, Path file, Path folder) {
        try {
            return MAPPER.valueToTree(of(SearchAnswer.of(MAPPER.treeToValue(json, SearchResult.class), false), folder));
        } catch (JsonProcessingException e) {
            throw new InputException(file + " is not whole, or not as a search wrote it. Save the result again.", e);
        }
    }

    private static SearchDocument of(Answer<SearchResult> answer, Path folder) {
        SearchResult result = answer.details();
        Map<String, Commands> commands = new TreeMap<>();
        // The server of a searched method is gone, so nothing can be sent to it again.
        for (String saved : result.setup().subject() == null ? inputFiles(result) : List.<String>of()) {
            Path file = Documents.beside(folder, saved);
            if (Files.isRegularFile(file)) {
                String curl = CurlLines.of(SavedInput.read(file).input().requests());
                String replay = ShellWords.join(SearchAnswer.replay(
                        result, file.toAbsolutePath().normalize().toString()));
                commands.put(saved, new Commands(replay, curl.length() <= MAX_CURL_CHARS ? curl : null));
            }
        }
        Path stacks = Documents.beside(folder, requireNonNullElse(result.saved().stacksFile(), MeanStacks.FILE));
        return new SearchDocument(
                answer.headline(),
                SearchAnswer.remedy(result).orElse(null),
                SearchAnswer.evidence(result),
                new SearchProblems(result).all(),
                result,
                commands,
                Files.isRegularFile(stacks) ? pack(stacks) : null);
    }

    private static List<String> inputFiles(SearchResult result) {
        List<String> files = new ArrayList<>();
        result.notable().inputs().forEach(one -> files.add(one.input().file()));
        result.causes().findings().forEach(one -> files.add(one.input().file()));
        result.notable().timeouts().forEach(one -> files.add(one.file()));
        Stream.ofNullable(result.notable().inFlight()).forEach(one -> files.add(one.file()));
        return files;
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
                Map.of(),
                CodeScope.byName());
    }

    /** A Jackson mix-in for {@link MaskedRequest}. */
    interface WithShortUrl {
        @JsonSerialize(converter = ShortUrl.class)
        String url();
    }

    static final class ShortUrl extends StdConverter<String, String> {
        @Override
        public String convert(String url) {
            return url.length() <= MAX_URL_CHARS
                    ? url
                    : String.format(Locale.ROOT, "%s… (%,d characters)", url.substring(0, MAX_URL_CHARS), url.length());
        }
    }
}
