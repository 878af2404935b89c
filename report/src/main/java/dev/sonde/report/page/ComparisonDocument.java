package dev.sonde.report.page;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.UseCaseNames;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import dev.sonde.report.diff.DiffWords;
import dev.sonde.report.text.CodeNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code views/comparison.js} shows: a comparison, and the stacks of the profiles that it names.
 *
 * @param lead the largest change in a sentence, or empty
 * @param evidence the sentences on how sure the result is
 * @param notes for each regression, and then for each improvement
 * @param labels what each use case is called
 * @param remainders the sentences on use cases whose findings do not add up
 * @param profiles whether the compared profiles are still there, as a {@link ComparedFiles.State} in lower case
 * @param stacks null if they are missing or have changed
 */
public record ComparisonDocument(
        String headline,
        String lead,
        String evidence,
        @JsonUnwrapped Comparison comparison,
        List<Note> notes,
        List<String> labels,
        List<String> remainders,
        String profiles,
        @Nullable String stacks) {
    /**
     * What a page says of one finding.
     *
     * @param measure what its change is a part of
     * @param inMethods whether it is a change in the samples that the flame graph draws
     */
    public record Note(String text, String measure, boolean inMethods) {}

    /** Reads a text that is absent as empty too. */
    private static final JsonMapper SAVED = Documents.SAVED
            .rebuild()
            .withConfigOverride(
                    String.class, texts -> texts.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();

    /** @param json the content of {@code file} */
    static ComparisonDocument ofSaved(JsonNode json, Path file, Path folder) {
        try {
            return of(SAVED.treeToValue(json, Comparison.class), folder);
        } catch (JsonProcessingException e) {
            throw new InputException(file + " is not whole, or not as diff wrote it. Save the result again.", e);
        }
    }

    /** The folder is where to look for profiles that have moved. */
    public static ComparisonDocument of(Comparison comparison, Path folder) {
        ComparedFiles files = ComparedFiles.of(comparison.sides(), folder);
        String stacks = switch (files.state()) {
            case SAME, UNCHECKED ->
                pack(
                        comparison,
                        (side, sink) -> files.sides().get(side).stream()
                                .map(file -> Profiles.read(file, sink))
                                .toList());
            case CHANGED, MISSING -> null;
        };
        return of(comparison, files.state(), stacks);
    }

    /** @param sides plays side 0, which is before, or side 1 into a sink */
    static ComparisonDocument played(Comparison comparison, BiFunction<Integer, ProfileSink, List<ProfileInfo>> sides) {
        return of(comparison, ComparedFiles.State.SAME, pack(comparison, sides));
    }

    private static ComparisonDocument of(Comparison comparison, ComparedFiles.State profiles, @Nullable String stacks) {
        DiffWords words = new DiffWords(comparison);
        List<Note> notes = Stream.concat(comparison.regressions().stream(), comparison.improvements().stream())
                .map(finding -> new Note(
                        "in " + words.where(finding, CodeNames::shortName) + "; " + DiffWords.bareExplanation(finding)
                                + "; " + DiffWords.samples(finding),
                        DiffWords.measure(finding, comparison.basis().event()),
                        finding.place().isInMethods()))
                .toList();
        // A page is passed on to others, so it does not say where the files were.
        Comparison.Sides unnamed =
                new Comparison.Sides(List.of(), List.of(), comparison.sides().warmUpSeconds(), comparison.warnings());
        return new ComparisonDocument(
                words.headline(),
                words.largestChange(),
                words.basis(name -> name) + " " + String.join(" ", words.sensitivity()),
                comparison.with(unnamed),
                notes,
                comparison.useCases().stream()
                        .map(useCase -> words.useCase(useCase.name(), name -> name))
                        .toList(),
                words.remainders(name -> name),
                profiles.name().toLowerCase(Locale.ROOT),
                stacks);
    }

    private static String pack(Comparison comparison, BiFunction<Integer, ProfileSink, List<ProfileInfo>> sides) {
        String event = comparison.basis().event();
        long warmUpNanos = (long) (comparison.sides().warmUpSeconds() * 1e9);
        Map<String, String> names = new HashMap<>();
        StackTable table = new StackTable();
        List<Event> series = List.of(new Event("before", ""), new Event("after", ""));
        List<ProfileInfo> runs = new ArrayList<>();
        for (int side = 0; side < series.size(); side++) {
            Event to = series.get(side);
            runs.addAll(sides.apply(side, sample -> {
                // Files that give only counts are compared with any event.
                boolean compared =
                        sample.event().name().equals(event) || sample.event().equals(Event.SAMPLES);
                if (compared && (sample.timeNanos() == Sample.NO_TIME || sample.timeNanos() >= warmUpNanos)) {
                    table.addPlain(
                            to, sample, names.computeIfAbsent(sample.useCase(), name -> comparedAs(name, comparison)));
                }
            }));
        }
        return StackPacker.pack(table, series, Map.of(), CodeScope.of(runs));
    }

    /** The name under which a profile's use case is drawn. A route may have been paired with one of another name. */
    static String comparedAs(String name, Comparison comparison) {
        Set<String> compared =
                comparison.useCases().stream().map(Comparison.UseCase::name).collect(Collectors.toSet());
        if (compared.contains(name) || comparison.uncompared().contains(name)) {
            return name;
        }
        return UseCaseNames.paired(Set.of(name), compared, Set.of(name)).getOrDefault(name, "");
    }
}
