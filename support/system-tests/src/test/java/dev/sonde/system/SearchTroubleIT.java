package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches that do not run to their end, or whose target misbehaves. */
class SearchTroubleIT {
    @TempDir
    Path folder;

    @Test
    void aTimeoutIsAFindingAndIsNotChargedToOthers() throws Exception {
        SearchRun run = new SearchRun(folder)
                .amongQuick("/stuck", "/sleep?ms=100")
                .with("--timeout", "2s")
                .with("--time", "40s");
        SearchResult result = run.launch(Subject.JDK);

        assertThat(result.at("/timeouts")).hasSize(1);
        assertThat(result.text("/timeouts/0/request/url")).endsWith("/stuck");
        assertThat(result.each("/timeouts/0/stack", "method")).contains("subjects.Work.forever");
        assertThat(run.out().resolve(result.text("/timeouts/0/file"))).content().contains("/stuck");
        assertThat(result.methods()).contains("subjects.Work.nap");
        assertThat(result.at("/bottlenecks"))
                .noneMatch(found -> found.path("method").asText().equals("subjects.Work.forever")
                        && !found.at("/trigger/url").asText().endsWith("/stuck"));
        assertThat(ChildProcess.listens(run.port()))
                .as("the server outlives the search")
                .isFalse();
    }

    @Test
    @Quick
    void theInputInFlightIsKeptWhenTheTargetDies() throws Exception {
        SearchRun run = new SearchRun(folder).amongQuick("/die");
        Sonde.run(onJdkServer(run)).expectExit(3);

        SearchResult saved = SearchResult.savedIn(run.out());
        assertThat(saved.text("/ended")).isEqualTo("target-died");
        assertThat(saved.each("/inFlight/requests", "url")).anyMatch(url -> url.endsWith("/die"));
        assertThat(run.out().resolve(saved.text("/inFlight/file"))).content().contains("/die");
    }

    @Test
    void mostlyRefusedRequestsStopTheSearch() throws Exception {
        SearchRun run = new SearchRun(folder).among(SearchRun.numbered("/status?code=401&i=", 12));
        Outcome outcome = Sonde.run(onJdkServer(run)).expectExit(3);

        assertThat(outcome.stderr()).containsPattern("\\b401\\b").doesNotContain("\tat ");
        assertThat(ChildProcess.listens(run.port()))
                .as("the server outlives the search")
                .isFalse();
    }

    @Test
    @Quick
    void anInterruptGivesAPartialResultAndLeavesNoProcess() throws Exception {
        // Many distinct slow requests keep the search from running out of new inputs first.
        SearchRun run = new SearchRun(folder)
                .among(SearchRun.numbered("/sleep?ms=", 40))
                .with("--length", 6)
                .with("--generations", 1_000);
        try (Child sonde = Sonde.start(onJdkServer(run))) {
            sonde.awaitStderr(Pattern.compile("(?i)generation\\W+\\d"));
            List<ProcessHandle> children = sonde.descendants();
            sonde.interrupt();
            SearchResult result = SearchResult.of(sonde.finish().expectExit(0));

            assertThat(result.text("/ended")).isEqualTo("interrupted");
            assertThat(result.at("/inputs")).isNotEmpty();
            assertThat(SearchResult.savedIn(run.out())).isEqualTo(result);
            assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        }
    }

    private static List<String> onJdkServer(SearchRun run) throws Exception {
        return run.arguments(Subject.JDK.command(Jdks.java(), run.port()));
    }
}
