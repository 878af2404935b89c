package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.examples.SearchDemo;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.HttpUser;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Prerequisites;
import dev.sonde.system.harness.Sonde;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoInputsIT {
    @Test
    void wireMockAnswersAllButSevenOfThePool(@TempDir Path folder) throws Exception {
        SearchDemo demo = SearchDemo.write(folder, Prerequisites.jar(SearchDemo.WIREMOCK), Loopback.freePort());
        List<String> entries = List.of(Files.readString(demo.requests()).split("\n###\n"));
        assertThat(entries).hasSizeGreaterThanOrEqualTo(100).doesNotHaveDuplicates();

        List<String> unmatched = new ArrayList<>();
        try (Child server = Child.serve(demo.serverCommand(), demo.port())) {
            HttpUser user = new HttpUser(demo.port());
            for (String entry : entries) {
                List<String> lines = entry.lines().toList();
                String target = lines.get(0).replaceFirst("\\w+ http://[^/]+", "");
                HttpResponse<String> response = entry.startsWith("GET")
                        ? user.get(target)
                        : user.post(target, "application/json", lines.get(3));
                assertThat(response.statusCode()).as(target).isIn(200, 201, 404);
                if (response.statusCode() == 404) {
                    unmatched.add(target);
                }
            }
            assertThat(server.isAlive()).isTrue();
        }
        assertThat(unmatched)
                .hasSize(7)
                .filteredOn(target -> target.endsWith("/assembly"))
                .hasSize(2);
    }

    @Test
    void theDiagnosisCountsTheCartsCallsAtTheirLine(@TempDir Path folder) throws Exception {
        Outcome outcome = Sonde.run("demo", "diagnose", "--json", "--out", folder.toString())
                .expectExit(0);

        assertThat(outcome.stderr()).contains("sonde diagnose --requests ", "storefront.Storefront");
        List<String> source = Files.readAllLines(folder.resolve("storefront/storefront/Storefront.java"));
        assertThat(outcome.json().path("problems"))
                .filteredOn(problem -> problem.path("kind").asText().equals("n-plus-one"))
                .singleElement()
                .satisfies(loop -> {
                    assertThat(loop.path("useCase").asText()).isEqualTo("GET /cart");
                    assertThat(source.get(loop.path("line").asInt() - 1)).contains("openStream()");
                    // The cart has 30 lines. An execution at either end of the recording is seen in part.
                    assertThat(loop.path("calls").asDouble()).isBetween(25.0, 35.0);
                });
        assertThat(folder.resolve("storefront.sonde")).isNotEmptyFile();
    }

    @Test
    void anUnknownDemoIsAUsageError() throws Exception {
        Outcome outcome = Sonde.run("demo", "flames").expectExit(2);
        assertThat(outcome.stderr()).contains("no demo named 'flames'");
        assertThat(outcome.folder().resolve("sonde-demo")).doesNotExist();
    }
}
