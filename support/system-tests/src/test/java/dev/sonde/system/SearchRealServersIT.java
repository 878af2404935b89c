package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.SearchDemo;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Fuseki;
import dev.sonde.system.harness.H2Console;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Prerequisites;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Published servers, whose slow code nobody planted. */
class SearchRealServersIT {
    @TempDir
    Path folder;

    @Test
    void theDemoFindsJsonUnitsArrayComparison() throws Exception {
        Path jar = Prerequisites.jar(SearchDemo.WIREMOCK);
        Files.copy(jar, folder.resolve(jar.getFileName()));
        Outcome outcome =
                Sonde.run("demo", "--json", "--out", folder.toString()).expectExit(0);
        SearchResult result = SearchResult.of(outcome);

        assertThat(outcome.stderr()).contains("sonde search --requests ", " -- java -jar ");
        assertThat(result.methods().stream().limit(3))
                .anyMatch(method -> method.matches(".*jsonunit.*(ComparisonMatrix\\..*|Diff\\.compareArrayNodes)"));
        assertThat(result.text("/bottlenecks/0/trigger/url")).endsWith("/assembly");
    }

    @Test
    void findsTheJoinWithoutAnIndexInARunningH2Console() throws Exception {
        SearchRun run = new SearchRun(folder);
        try (Child server = H2Console.start(Jdks.java(), run.port())) {
            Path pool = H2Console.logIn(run.port()).writePool(folder.resolve("h2.http"));
            SearchResult result =
                    run.with("--requests", pool).with("--time", "25s").attach(server.pid());

            assertThat(result.slowestUrls()).anyMatch(url -> url.contains("JOIN"));
            assertThat(result.text("/bottlenecks/0/trigger/url")).contains("JOIN");
            assertThat(result.each("/bottlenecks/0/path", "method"))
                    .anyMatch(method -> method.startsWith("org.h2.command.query.Select"));
            assertThat(server.isAlive()).isTrue();
        }
    }

    @Test
    void findsThePropertyPathInFuseki() throws Exception {
        SearchRun run = new SearchRun(folder);
        Fuseki fuseki = new Fuseki(run.port());
        SearchResult result = run.with("--requests", fuseki.writePool(folder.resolve("queries.http")))
                .with("--setup", fuseki.writeSetup(folder.resolve("setup.http")))
                .with("--allow-writes")
                .with("--time", "25s")
                .launch(fuseki.command(Jdks.java()));

        assertThat(result.at("/recognised").asBoolean()).isTrue();
        assertThat(result.slowestUrls()).anyMatch(url -> url.contains("COUNT"));
        assertThat(result.text("/bottlenecks/0/trigger/url")).contains("COUNT");
        assertThat(result.methods()).anyMatch(method -> method.startsWith("org.apache.jena.sparql.path."));
    }
}
