package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class RequestsCommandTest {
    private static final Path SAMPLES = Path.of("../../shared/samples");
    private static final Pattern COUNT =
            Pattern.compile("(?i)\\b(entries|operations|requests|samplers|variables|get|put|post|delete)=(\\d+)");

    private static String requests(String... args) {
        StringWriter out = new StringWriter();
        String[] all = Stream.concat(Stream.of("requests"), Stream.of(args)).toArray(String[]::new);
        assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute(all)).isZero();
        return out.toString();
    }

    @TestFactory
    Stream<DynamicTest> everySampleGivesItsCounts() throws IOException {
        assumeTrue(Files.isDirectory(SAMPLES), "There is no folder " + SAMPLES + " with sample files.");
        List<String[]> rows = Files.readAllLines(SAMPLES.resolve("SOURCES.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[0].matches("(har|openapi|postman|jmx|access-log)/.*"))
                .toList();
        assertThat(rows).isNotEmpty();
        return rows.stream().map(row -> DynamicTest.dynamicTest(row[0], () -> check(row[0], row[5])));
    }

    private static void check(String name, String expected) throws IOException {
        JsonNode result = new ObjectMapper()
                .readTree(requests("--json", SAMPLES.resolve(name).toString()));
        List<String> methods = result.path("requests").findValuesAsText("method");
        assertThat(COUNT.matcher(expected).results()).isNotEmpty().allSatisfy(count -> {
            int found = switch (count.group(1)) {
                case "variables" -> result.at("/files/0/variables").asInt();
                case "entries", "operations", "requests", "samplers" -> methods.size();
                default -> Collections.frequency(methods, count.group(1).toUpperCase(Locale.ROOT));
            };
            assertThat(found).as(count.group()).isEqualTo(Integer.parseInt(count.group(2)));
        });
    }

    @Test
    void showsFormatsAssetsAndReasonsButNoSecret(@TempDir Path folder) throws IOException {
        Path commands =
                Files.writeString(folder.resolve("a"), "curl 'http://h/a?token=hunter2'\ncurl http://h/a.css\nls\n");
        Path environment =
                Files.writeString(folder.resolve("b"), "{\"values\":[{\"key\":\"k\",\"value\":\"hunter2\"}]}");
        assertThat(requests(commands.toString(), environment.toString()))
                .contains(
                        "a: curl commands, 2 requests",
                        "b: Postman environment, 1 variable",
                        "a.css  (static asset)",
                        "a:3: not a curl command")
                .doesNotContain("hunter2");
    }
}
