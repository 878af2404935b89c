package dev.sonde.search.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouteWeightsTest {
    @TempDir
    Path folder;

    private RouteWeights read(String json) throws IOException {
        return RouteWeights.read(Files.writeString(folder.resolve("weights.json"), json));
    }

    @Test
    void requestsAreDrawnByTheWeightOfTheirNarrowestRoute() throws IOException {
        RouteWeights weights = read(
                "\uFEFF{\"weights\": {\"GET /users/{id}\": 0.6, \"get /users/me\": 0.2, \"POST /users/{id}\": 5}}\r\n");
        List<Request> pool = Stream.of("/users/1?a=/b", "/users/2", "/users/me", "/users/1/posts", "/")
                .map(Request::get)
                .toList();

        assertThat(weights.draw(pool, 8).stream().collect(Collectors.groupingBy(Request::url, Collectors.counting())))
                .isEqualTo(Map.of("/users/1?a=/b", 3L, "/users/2", 3L, "/users/me", 2L));
        assertThat(weights.draw(pool.subList(3, 5), 8)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"weights\": {\"users\": 1}}", "{\"weights\": {\"GET /\": \"much\"}}"})
    void otherFilesAreRefused(String json) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(InputException.class).hasMessageContaining("weights.json");
    }
}
