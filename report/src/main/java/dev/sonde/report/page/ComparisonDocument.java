package dev.sonde.report.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.scope.CodeScope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** What {@code views/comparison.js} shows: the JSON of {@code diff}, and the stacks of the profiles that it names. */
final class ComparisonDocument {
    private ComparisonDocument() {}

    /** A profile that is not where it was is looked for in the folder, as after copying a CI job's files. */
    static ObjectNode of(ObjectNode result, Path folder) {

        List<List<Path>> sides = List.of(files(result.path("before"), folder), files(result.path("after"), folder));
        result.remove(List.of("before", "after", "stacks"));
        if (sides.stream().anyMatch(side -> side.isEmpty() || !side.stream().allMatch(Files::isRegularFile))) {
            return result;
        }
        return withStacks(result, (side, sink) -> sides.get(side).forEach(file -> Profiles.read(file, sink)));
    }

    /** @param sides plays side 0, which is before, or side 1 into a sink */
    static ObjectNode withStacks(ObjectNode result, BiConsumer<Integer, ProfileSink> sides) {
        String event = result.path("event").asText();
        long warmUpNanos = (long) (result.path("warmUpSeconds").asDouble() * 1e9);
        List<String> useCases = result.path("useCases").findValuesAsText("useCase");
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
        return result.put("stacks", StackPacker.pack(table, series, Sources.Found.NONE, CodeScope.byName()));
    }

    private static List<Path> files(JsonNode names, Path folder) {
        List<Path> files = new ArrayList<>();
        for (JsonNode name : names) {
            Path file = folder.resolve(name.asText());
            files.add(Files.exists(file) ? file : Documents.beside(folder, name.asText()));
        }
        return files;
    }
}
