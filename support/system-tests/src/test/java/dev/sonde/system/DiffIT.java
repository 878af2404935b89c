package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.examples.MavenJars;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Prerequisites;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.SubjectClasses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real regression: jsoup 1.12.2 parses ordinary HTML three times as slowly as 1.13.1. */
class DiffIT {
    private static final String PROGRAM = "subjects.ParsePages";
    private static final String CULPRIT = "org.jsoup.parser.Tokeniser.read";

    @TempDir
    Path folder;

    @Test
    void namesTheMethodThatJsoupFixed() throws Exception {
        List<String> fast = new ArrayList<>();
        List<String> slow = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            fast.add(record("1.13.1", run));
            slow.add(record("1.12.2", run));
        }

        Outcome worse = diff(fast, slow).expectExit(1);
        JsonNode first = worse.json().path("regressions").path(0);
        assertThat(first.path("method").asText()).as(worse.stdout()).isEqualTo(CULPRIT);
        assertThat(first.path("useCase").asText()).contains("ParsePages.parse");
        assertThat(first.path("low").asDouble()).isGreaterThan(0.2);
        assertThat(worse.json().path("useCases").path(0).path("basis").asText()).isEqualTo("operation");

        Outcome better = diff(slow, fast);
        assertThat(better.json().path("improvements").path(0).path("method").asText())
                .as(better.stdout())
                .isEqualTo(CULPRIT);
    }

    private String record(String version, int run) throws Exception {
        Path jar = Prerequisites.jar(new MavenJars.Artifact("org.jsoup", "jsoup", version));
        String classPath = SubjectClasses.join(List.of(SubjectClasses.compile(PROGRAM, List.of(jar)), jar));
        String file = folder.resolve(version + "-" + run + ".sonde").toString();
        List<String> command = new ArrayList<>(List.of("record", "--out", file, "--use-case", PROGRAM + ".parse"));
        command.addAll(List.of("--", Jdks.java().toString(), "-cp", classPath, PROGRAM, "3"));
        Sonde.run(command).expectExit(0);
        return file;
    }

    private static Outcome diff(List<String> before, List<String> after) throws Exception {
        List<String> command = new ArrayList<>(List.of("diff", "--json", "--before"));
        command.addAll(before);
        command.add("--after");
        command.addAll(after);
        return Sonde.inProcess(command);
    }
}
