package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Tab;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import subjects.recorded.Layered;

/** Explains a real JVM's lock contention, in the terminal and in Chromium. */
class ExplainIT {
    private static final String CAUSE = "vm.monitor.wait";

    @TempDir
    static Path folder;

    private static String run;

    @BeforeAll
    static void recordWithTheDefaultSet() throws Exception {
        run = record("run.sonde");
    }

    private static String record(String name, String... flags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "record",
                "--out",
                folder.resolve(name).toString(),
                "--use-case",
                Layered.class.getName() + ".operation"));
        arguments.addAll(List.of(flags));
        arguments.addAll(SpecificationIT.layered(Jdks.java(), "contended"));
        Sonde.run(arguments).expectExit(0);
        return folder.resolve(name).toString();
    }

    @Test
    void theMonitorIsNamedWithItsMethod() throws Exception {
        JsonNode first =
                Sonde.inProcess("explain", run, "--json").expectExit(0).json().at("/phenomena/0");
        assertThat(first.path("endSeconds").asDouble()
                        - first.path("startSeconds").asDouble())
                .isBetween(1.0, 3.0);
        assertThat(first.at("/causes/0/metric").asText()).isEqualTo(CAUSE);
        assertThat(first.at("/causes/0/layer").asText()).isEqualTo("vm");
        assertThat(first.at("/methods/0/method").asText()).endsWith("Layered.enter");
        assertThat(Sonde.inProcess("explain", run, "--metric", "Application.Throughput")
                        .expectExit(0)
                        .stdout())
                .contains("Likely cause: " + CAUSE, "To confirm");
        assertThat(Sonde.inProcess("explain", run, "--metric", "vm.gc.paus")
                        .expectExit(2)
                        .stderr())
                .contains("Did you mean vm.gc.pause?");
    }

    @Test
    void splitRunsAreJoined() throws Exception {
        Path spec = Files.writeString(
                folder.resolve("split.spec"), "specification S { measure vm.monitor; event E on api \"holding\"; }");
        String first = record("split.sonde", "--spec", spec.toString(), "--split");
        assertThat(Sonde.inProcess("explain", first, "--json")
                        .expectExit(0)
                        .json()
                        .at("/phenomena/0/verdict")
                        .asText())
                .isEqualTo("unknown");
        JsonNode joined = Sonde.inProcess(
                        "explain", first, folder.resolve("split-2.sonde").toString(), "--json")
                .expectExit(0)
                .json();
        assertThat(joined.at("/phenomena/0/causes/0/metric").asText()).isEqualTo(CAUSE);
        assertThat(joined.at("/joined/0/milestones").asInt()).isEqualTo(1);
    }

    @Test
    void metricsAreExported() throws Exception {
        assertThat(Sonde.run("export", run, "--to", "csv", "--table", "metrics", "--out", "-")
                        .expectExit(0)
                        .stdout()
                        .lines()
                        .toList())
                .hasSizeGreaterThan(50)
                .first()
                .asString()
                .contains("\"" + CAUSE + " (nanoseconds/s)\"");
        assertThat(Sonde.run("export", run, "--to", "trace", "--out", "-")
                        .expectExit(0)
                        .json()
                        .path("traceEvents"))
                .anyMatch(event -> event.path("name").asText().equals(CAUSE)
                        && event.at("/args/nanoseconds~1s").asDouble() > 5e8);
    }

    @Test
    void theExplorerShowsTheLayers() throws Exception {
        Path page = folder.resolve("run.html");
        Sonde.inProcess("report", run, "--out", page.toString()).expectExit(0);
        try (Tab tab = new Tab()) {
            tab.open(page.toUri() + "#doc=2");
            assertThat(tab.text(".lead")).contains("Likely cause: " + CAUSE);
            assertThat(tab.texts(".metric-head .method")).contains("application.latency", CAUSE);

            String whole = tab.text("#range");
            tab.script("arguments[0].scrollIntoView({ block: 'center' })", tab.one(".metric"));
            tab.drag(".metric .u-over", 0.3, 0.9);
            tab.until(() -> !tab.text("#range").equals(whole));
            tab.back();
            tab.until(() -> tab.text("#range").equals(whole));

            tab.one("#expression").sendKeys("vm.monitor / 2", Keys.ENTER);
            tab.await(".problem", "Column 1: .*Did you mean vm.monitor");
            tab.one("#expression").clear();
            tab.one("#expression").sendKeys("-3 * (vm.monitor.wait + 1s) / 2", Keys.ENTER);
            tab.await("#charts", "Computed");

            tab.one("#tab-correlation").click();
            tab.choose("#y", CAUSE);
            tab.await("#correlation tbody tr", "-3 \\* .*-1\\.00");
            assertThat(tab.text("#scatter h2")).startsWith(CAUSE + " against -3");

            tab.one("#tab-lanes").click();
            assertThat(tab.one("#threads .chart").getDomAttribute("aria-label")).contains("<b>worker</b>");
            assertThat(tab.one("#processors .chart").getDomAttribute("aria-label"))
                    .contains("cpu");

            tab.one("#tab-catalogue").click();
            tab.one("#find").sendKeys("FAULTS.MINOR");
            tab.until(() -> tab.all("#catalogue tbody tr").size() == 1);
            tab.one("#catalogue tbody a").click();
            tab.await("#charts", "os.faults.minor");
            tab.assertQuiet();
        }
    }
}
