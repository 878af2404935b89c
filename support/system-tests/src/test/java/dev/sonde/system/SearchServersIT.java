package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same planted cost is found behind every kind of server. */
class SearchServersIT {
    private static final String SPIN = "subjects.Work.spin";
    private static final String SLOW = "/spin?ms=100";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "JDK,17",
        "JDK_VIRTUAL,25",
        "TOMCAT_JAVAX,17",
        "TOMCAT_JAKARTA,25",
        "JETTY_9,17",
        "JETTY_12,25",
        "VERTX,21"
    })
    void namesThePlantedMethod(Subject subject, int jdk) throws Exception {
        SearchRun run = new SearchRun(folder).amongQuick(SLOW).with("--generations", 1);
        SearchResult result = run.launch(subject.command(Jdks.java(jdk), run.port()));

        assertThat(result.at("/recognised").asBoolean()).isTrue();
        assertThat(result.at("/warnings").toString()).doesNotContain("outside the traces");
        assertThat(result.methods()).startsWith(SPIN).doesNotContain("subjects.Work.quick");
        SearchResult spin = result.bottleneck(SPIN);
        assertThat(spin.at("/slow").asDouble())
                .isGreaterThan(10 * spin.at("/fast").asDouble());
        assertThat(spin.at("/slowCalls").asDouble())
                .isGreaterThan(spin.at("/fastCalls").asDouble());
        assertThat(spin.text("/file")).endsWith("Work.java");
        assertThat(spin.at("/line").asInt()).isPositive();
        assertThat(spin.text("/origin")).isEqualTo("application");
        assertThat(spin.text("/trigger/url")).endsWith(SLOW);
        assertThat(spin.each("/path", "method")).containsSubsequence("subjects.Routes.serve", SPIN);
        assertThat(result.slowestUrls()).anyMatch(url -> url.endsWith(SLOW));
        assertThat(SearchResult.savedIn(run.out())).isEqualTo(result);
        assertThat(ChildProcess.listens(run.port()))
                .as("the server outlives the search")
                .isFalse();
    }

    @Test
    void aNestedJarIsALibrary() throws Exception {
        SearchResult result = new SearchRun(folder).amongQuick(SLOW).launch(Subject.SPRING_BOOT_JAR);

        assertThat(result.at("/recognised").asBoolean()).isTrue();
        assertThat(result.methods()).startsWith(SPIN);
        assertThat(result.text("/bottlenecks/0/origin")).isEqualTo("library");
        assertThat(result.text("/bottlenecks/0/applicationLine/method")).isEqualTo("subjects.Routes.serve");
        assertThat(result.text("/bottlenecks/0/applicationLine/file")).endsWith("Routes.java");
    }

    @Test
    void routesWhoseWorkNoHookFollowsFallBackToWindows() throws Exception {
        SearchResult result = new SearchRun(folder)
                .amongQuick("/queued" + SLOW, "/awaited/sleep?ms=100")
                .with("--users", 2)
                .launch(Subject.OWN_QUEUE);

        assertThat(result.at("/recognised").asBoolean()).isTrue();
        assertThat(result.methods().subList(0, 2)).containsExactlyInAnyOrder(SPIN, "subjects.Work.nap");
        assertThat(result.methods()).doesNotContain("subjects.Background.churn");
        assertThat(result.bottleneck(SPIN).at("/slowCalls").asDouble()).isPositive();
        assertThat(result.at("/warnings").toString())
                .contains("/queued/spin", "/awaited/sleep")
                .doesNotContain("/quick");
    }

    @Test
    void soDoesOneThatHandsOverLessThanHalfOfItsWork() throws Exception {
        SearchResult result = new SearchRun(folder)
                .amongQuick("/shared/spin?ms=40")
                .with("--generations", 1)
                .launch(Subject.OWN_QUEUE);

        assertThat(result.methods()).contains(SPIN, "subjects.Work.nap").doesNotContain("subjects.Background.churn");
        assertThat(result.at("/warnings").toString()).contains("/shared/spin").doesNotContain("/quick");
    }

    @Test
    void anUnknownServerBehindAScriptIsMeasuredWithoutItsBackground() throws Exception {
        SearchRun run = new SearchRun(folder).amongQuick(SLOW, "/sleep?ms=100");
        Path script = Files.writeString(folder.resolve("start.sh"), "echo starting\n\"$@\"\necho stopped\n");
        List<String> command = new ArrayList<>(List.of("sh", script.toString()));
        command.addAll(Subject.RAW.command(Jdks.java(), run.port()));
        SearchResult result = run.launch(command);

        assertThat(result.at("/recognised").asBoolean()).isFalse();
        assertThat(result.at("/warnings")).isNotEmpty();
        assertThat(result.methods()).contains(SPIN).doesNotContain("subjects.Background.churn");
        assertThat(ChildProcess.listens(run.port()))
                .as("the server outlives the search")
                .isFalse();
    }
}
