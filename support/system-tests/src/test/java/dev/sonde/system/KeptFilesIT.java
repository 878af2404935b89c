package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that run a JVM, and the user's files beside what they write. */
class KeptFilesIT {
    @TempDir
    Path folder;

    private Outcome record(String javaArgument, String... flags) throws Exception {
        List<String> arguments = new ArrayList<>(
                List.of("record", "--json", "--out", folder.resolve("run.sonde").toString()));
        arguments.addAll(List.of(flags));
        arguments.addAll(List.of("--", Jdks.java().toString(), javaArgument));
        return Sonde.run(arguments);
    }

    @Test
    void recordKeepsTheUsersLogAndAfterAFailureTheEarlierRecording() throws Exception {
        Path recording = folder.resolve("run.sonde");
        Path users = Files.writeString(folder.resolve("run.sonde.log"), "my notes");

        JsonNode first = record("-version").expectExit(0).json();

        assertThat(users).hasContent("my notes");
        assertThat(Path.of(first.path("log").asText())).content().contains("Runtime Environment");

        byte[] earlier = Files.readAllBytes(recording);
        Outcome failed = record("NoSuchClass").expectExit(3);

        assertThat(recording).hasBinaryContent(earlier);
        assertThat(failed.stderr()).contains("is in " + folder.resolve("run.new.sonde"));

        JsonNode again = record("-version").expectExit(0).json();

        assertThat(Files.readAllBytes(recording)).isNotEqualTo(earlier);
        assertThat(again.path("log")).isEqualTo(first.path("log"));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "run.sonde", "run.new.sonde", "run.sonde.log", "run.sonde-2.log", ".written-by-sonde");
    }

    private Outcome search() throws Exception {
        Path seeds = Files.createDirectories(folder.resolve("seeds"));
        Files.writeString(seeds.resolve("seed"), "a+b");
        return Sonde.run(
                "search",
                "--json",
                "--method",
                "java.util.regex.Pattern.quote",
                "--classpath",
                seeds.toString(),
                "--seeds",
                seeds.toString(),
                "--out",
                folder.resolve("found").toString(),
                "--max-requests",
                "200");
    }

    @Test
    @Quick
    void aSecondSearchKeepsWhatTheUserWroteOrChanged() throws Exception {
        Path found = Files.createDirectory(folder.resolve("found"));
        List<Path> users = new ArrayList<>();
        for (String name : List.of("Finding1Test.java", "target.log", "report.html", "stacks.sonde")) {
            users.add(Files.writeString(found.resolve(name), "mine"));
        }
        Path slowest =
                Path.of(search().expectExit(0).json().at("/inputs/0/file").asText());
        users.add(Files.writeString(slowest, "mine"));

        JsonNode second = search().expectExit(0).json();

        assertThat(users).allSatisfy(file -> assertThat(file).hasContent("mine"));
        assertThat(second.at("/inputs/0/file").asText()).endsWith("slow-1-2.har");
        assertThat(second.path("report").asText()).endsWith("report-2.html");
        assertThat(found.resolve("target-3.log")).doesNotExist();

        Path result = Files.writeString(found.resolve("result.json"), "{\"mine\": true}");

        assertThat(search().expectExit(2).stderr()).contains("result.json").doesNotContain("Warming up");
        assertThat(result).hasContent("{\"mine\": true}");
    }
}
