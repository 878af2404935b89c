package dev.sonde.search.grow;

import static dev.sonde.search.SimulatedServer.parameter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.search.SimulatedServer;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.value.MutationLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Grows inputs on a simulated server. */
class GrowthTest {
    private static final MutationLimits LIMITS =
            new MutationLimits(true, 4096, 8, 500, request -> !request.url().contains("%21%21"));

    private static List<Trial> grow(SimulatedServer server, Request... pool) {
        List<Trial> seeds = server.trials().run(Stream.of(pool).map(Input::of).toList());
        return new Growth(List.of(pool), server.trials(), LIMITS, Fitness.TIME, 1).run(seeds, server.budget);
    }

    private static double number(Request request, String name) {
        return parameter(request, name).matches("\\d+") ? Double.parseDouble(parameter(request, name)) : 0;
    }

    @Test
    void aNumberAndATextGrowToNearTheLimitOfTimeAndNeverPastTheOtherLimits() {
        SimulatedServer server = new SimulatedServer((request, before) -> 1
                + number(request, "limit") / 100
                + Math.pow(parameter(request, "q").length(), 2) / 20_000);

        List<Trial> grown =
                grow(server, Request.get("/list?limit=20"), Request.get("/find?q=lamp"), Request.get("/about?page=1"));

        assertThat(grown.stream()
                        .map(trial ->
                                trial.observations().get(trial.observations().size() - 1)))
                .allMatch(one -> one.cost(Fitness.TIME) > 125 && one.cost(Fitness.TIME) < 1000)
                .extracting(one -> one.request().parsedUrl().path())
                .containsExactlyInAnyOrder("/list", "/find");
        assertThat(server.sent)
                .allMatch(request ->
                        MutationLimits.size(request) <= 4096 && !request.url().contains("%21%21"));
    }

    @Test
    void anExponentialCostIsApproachedWithoutATimeout() {
        SimulatedServer server =
                new SimulatedServer((request, before) -> 1 + Math.pow(1.2, number(request, "n")) / 100);
        MeasuredInput start = MeasuredInput.of(server.trials()
                        .run(List.of(Input.of(Request.get("/fib?n=10"))))
                        .get(0))
                .orElseThrow();

        List<MeasuredInput> largestInputs =
                new EnlargementPhase(new VariantRunner(server.trials()), LIMITS).from(List.of(start), server.budget);

        assertThat(largestInputs.get(0).cost(Fitness.TIME)).isBetween(100.0, 2000.0);
        assertThat(server.sent).allMatch(request -> number(request, "n") < 75);
    }

    @Test
    void aRouteIsLeftAloneAfterItsFirstTimeout() {
        SimulatedServer server = new SimulatedServer((request, before) -> number(request, "n") > 12 ? 1e9 : 1);

        assertThat(grow(server, Request.get("/cliff?n=10"), Request.get("/other?q=a")))
                .isEmpty();
        assertThat(server.sent.stream().filter(request -> number(request, "n") > 12))
                .hasSize(1);
    }

    @Test
    void aSlowSequenceIsBuiltFromRequestsThatAreQuickAlone() {
        Request add = Request.of("POST", "/add");
        SimulatedServer server = new SimulatedServer((request, before) -> 1
                + (request.url().equals("/cart")
                        ? 3
                                * Math.pow(
                                        (double) before.stream()
                                                .filter(add::equals)
                                                .count(),
                                        2)
                        : 0));

        List<Request> grown = grow(server, add, Request.get("/cart"), Request.get("/"))
                .get(0)
                .input()
                .requests();

        assertThat(grown).endsWith(Request.get("/cart")).filteredOn(add::equals).hasSizeGreaterThanOrEqualTo(5);
    }

    private static List<Request> walk(Request start) {
        RandomDraws draws = new RandomDraws(new Random(3));
        SpliceValues spliceValues = new SpliceValues(draws);
        spliceValues.add(start);
        ValueMutation mutation = new ValueMutation(draws, spliceValues);
        return Stream.iterate(
                        start,
                        last -> MutationLimits.size(last) > 3000 || draws.chance(0.02)
                                ? start
                                : mutation.apply(last).orElse(last))
                .limit(3000)
                .distinct()
                .toList();
    }

    @Test
    void credentialsAreNeitherChangedNorCopiedElsewhere() throws IOException {
        Request start = new Request(
                "POST",
                "/a?api_key=KEY1&q=x",
                List.of(new Header("Content-Type", "application/json")),
                Body.of("{\"password\":\"KEY2\",\"name\":\"n\",\"tags\":[\"t\"]}"));
        List<Request> mutants = walk(start);

        assertThat(mutants).hasSizeGreaterThan(500);
        for (Request mutant : mutants) {
            String body = mutant.body().text().orElseThrow();
            assertThat(new ObjectMapper().readTree(body).path("password").asText())
                    .isEqualTo("KEY2");
            assertThat(mutant.url()).startsWith("/a?api_key=KEY1");
            assertThat((mutant.url() + body).replace("api_key=KEY1", "").replace("\"password\":\"KEY2\"", ""))
                    .doesNotContain("KEY");
        }
    }

    @Test
    void mutantsStayWithinTheSchemaAndReachItsBounds() throws IOException {
        String description = """
                openapi: 3.0.3
                info: {title: t, version: "1"}
                paths:
                  /items:
                    post:
                      parameters:
                        - {name: limit, in: query, required: true, schema: {type: integer, minimum: 5, maximum: 500, multipleOf: 5}}
                      requestBody:
                        content:
                          application/json:
                            schema:
                              type: object
                              required: [sort, tags]
                              additionalProperties: false
                              properties:
                                sort: {type: string, enum: [name, price, age]}
                                tags: {type: array, maxItems: 9, items: {type: string, maxLength: 30}}
                """;
        Set<String> sorts = new HashSet<>();
        Set<Double> limits = new HashSet<>();
        Set<Integer> sizes = new HashSet<>();
        for (Request mutant : walk(RequestFiles.survey(new RequestSource(Path.of("api.yaml"), description))
                .content()
                .requests()
                .get(0))) {
            JsonNode body = new ObjectMapper().readTree(mutant.body().bytes());
            sorts.add(body.path("sort").asText());
            limits.add(number(mutant, "limit"));
            sizes.add(body.path("tags").size());
            assertThat(body.fieldNames()).toIterable().containsExactlyInAnyOrder("sort", "tags");
            assertThat(body.path("tags"))
                    .allMatch(tag -> tag.isTextual() && tag.asText().length() <= 30);
        }

        assertThat(sorts).containsExactlyInAnyOrder("name", "price", "age");
        assertThat(limits).contains(5.0, 500.0).allMatch(limit -> limit >= 5 && limit <= 500 && limit % 5 == 0);
        assertThat(sizes).contains(9).allMatch(size -> size <= 9);
    }
}
