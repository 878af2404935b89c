package dev.sonde.report.page;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import dev.sonde.report.diff.DiffWords;
import dev.sonde.report.text.CodeNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code views/comparison.js} shows: a comparison, and the stacks of the profiles that it names.
 *
 * @param lead the largest change in a sentence, or empty
 * @param evidence the sentences on how sure the result is
 * @param notes the explanation of each regression, and then of each improvement
 * @param stacks null if the profiles were not found
 */
public record ComparisonDocument(
        String headline,
        String lead,
        String evidence,
        @JsonUnwrapped Comparison comparison,
        List<String> notes,
        @Nullable String stacks) {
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

    /** A profile that is not where it was is looked for in the folder, as after copying a CI job's files. */
    public static ComparisonDocument of(Comparison comparison, Path folder) {
        List<List<Path>> sides = List.of(
                files(comparison.sides().before(), folder),
                files(comparison.sides().after(), folder));
        boolean found =
                sides.stream().allMatch(side -> !side.isEmpty() && side.stream().allMatch(Files::isRegularFile));
        return withStacks(
                comparison,
                found
                        ? pack(comparison, (side, sink) -> sides.get(side).forEach(file -> Profiles.read(file, sink)))
                        : null);
    }

    static ComparisonDocument withStacks(Comparison comparison, @Nullable String stacks) {
        DiffWords words = new DiffWords(comparison);
        List<String> notes = Stream.concat(comparison.regressions().stream(), comparison.improvements().stream())
                .map(finding -> "in " + words.where(finding, CodeNames::shortName) + "; "
                        + DiffWords.explanation(finding, name -> name) + "; " + DiffWords.samples(finding))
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
                stacks);
    }

    /** @param sides plays side 0, which is before, or side 1 into a sink */
    static String pack(Comparison comparison, BiConsumer<Integer, ProfileSink> sides) {
        String event = comparison.basis().event();
        long warmUpNanos = (long) (comparison.sides().warmUpSeconds() * 1e9);
        List<String> useCases =
                comparison.useCases().stream().map(Comparison.UseCase::name).toList();
        StackTable table = new StackTable();
        List<Event> series = List.of(new Event("before", ""), new Event("after", ""));
        for (int side = 0; side < series.size(); side++) {
            Event to = series.get(side);
            sides.accept(side, sample -> {
                // Files that give only counts are compared with any event.
                boolean compared =
                        sample.event().name().equals(event) || sample.event().equals(Event.SAMPLES);
                if (compared && (sample.timeNanos() == Sample.NO_TIME || sample.timeNanos() >= warmUpNanos)) {
                    table.addPlain(to, sample, useCases.contains(sample.useCase()) ? sample.useCase() : "");
                }
            });
        }
        return StackPacker.pack(table, series, Sources.Found.NONE, CodeScope.byName());
    }

    private static List<Path> files(List<String> names, Path folder) {
        return names.stream()
                .map(name -> Files.exists(folder.resolve(name)) ? folder.resolve(name) : Documents.beside(folder, name))
                .toList();
    }
}
