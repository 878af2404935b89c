package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.system.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The JSON of a search. Asking for a field that is absent fails. */
record SearchResult(JsonNode json) {
    static SearchResult of(Outcome outcome) {
        SearchResult result = new SearchResult(outcome.json());
        assertThat(result.at("/format").asInt()).isEqualTo(1);
        return result;
    }

    static SearchResult savedIn(Path out) throws IOException {
        return new SearchResult(
                new ObjectMapper().readTree(out.resolve("result.json").toFile()));
    }

    JsonNode at(String pointer) {
        assertThat(json.at(pointer).isMissingNode())
                .as("no %s in %s", pointer, json)
                .isFalse();
        return json.at(pointer);
    }

    String text(String pointer) {
        return at(pointer).asText();
    }

    /** One field of each element of an array. */
    List<String> each(String pointer, String field) {
        return at(pointer)
                .valueStream()
                .map(element -> element.required(field).asText())
                .toList();
    }

    /** The bottlenecks' methods, worst first. */
    List<String> methods() {
        return each("/bottlenecks", "method");
    }

    SearchResult bottleneck(String method) {
        assertThat(methods()).contains(method);
        return new SearchResult(at("/bottlenecks/" + methods().indexOf(method)));
    }

    List<String> slowestUrls() {
        return each("/inputs/0/requests", "url");
    }
}
