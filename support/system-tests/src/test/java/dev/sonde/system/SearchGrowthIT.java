package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Subject;
import dev.sonde.system.harness.Tab;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchGrowthIT {
    @TempDir
    Path folder;

    /** Bounded by requests and judged by counted work, so that the machine's speed decides nothing. */
    @Test
    void aQuadraticCostIsGrownFromAnOrdinaryRequestAndShown() throws Exception {
        SearchRun run = new SearchRun(folder).changingValues();
        SearchResult result = run.among(List.of("/brackets?q=hello&lang=en", "/", "/quick?token=1", "/quick?token=2"))
                .with("--fitness", "work")
                .with("--length", 1)
                .with("--max-size", "3KB")
                .with("--max-requests", 3000)
                .launch(Subject.JDK);

        JsonNode brackets = result.at("/findings/0");
        assertThat(brackets.path("method").asText()).isEqualTo("subjects.Work.unclosed");
        assertThat(brackets.at("/growth/text").asText()).isEqualTo("about n^2 in its length");
        assertThat(brackets.path("bytes").asInt()).isBetween(1500, 3072);
        assertThat(brackets.path("parameters"))
                .extracting(one -> one.path("name").asText() + " " + one.path("matters"))
                .contains("q true")
                .doesNotContain("lang true");

        try (Tab tab = new Tab()) {
            tab.open(run.out().resolve("report.html").toUri().toString());
            tab.one("#tab-findings").click();
            assertThat(tab.await("#finding-1", "Growth")).contains("q: about n^2 in its length", "finding-1.har");
            assertThat(tab.all("#finding-1 canvas")).hasSize(1);
            tab.assertQuiet();
        }
    }
}
