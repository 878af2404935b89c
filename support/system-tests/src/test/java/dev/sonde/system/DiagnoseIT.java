package dev.sonde.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.SubjectClasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The diagnosis of real JVMs, judged by what is counted. The benchmark {@code problems} has the kinds that go by time. */
class DiagnoseIT {
    private static final String LOOPS = "subjects.Loops";

    @TempDir
    Path folder;

    private static List<String> java(List<Path> more, String... mainAndArguments) throws IOException {
        List<Path> classPath = new ArrayList<>(SubjectClasses.serverJars("clients"));
        classPath.add(SubjectClasses.compile(LOOPS, classPath));
        classPath.addAll(0, more);
        List<String> command = new ArrayList<>(List.of(Jdks.java().toString(), "-Xverify:all"));
        command.addAll(Jdks.BRIEF);
        command.addAll(List.of("-cp", SubjectClasses.join(classPath)));
        command.addAll(List.of(mainAndArguments));
        return command;
    }

    private static Outcome diagnose(List<String> command, Object... flags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("diagnose"));
        Stream.of(flags).map(String::valueOf).forEach(arguments::add);
        arguments.addAll(command.isEmpty() ? List.of() : List.of("--"));
        arguments.addAll(command);
        return Sonde.run(arguments);
    }

    private static int lineOf(String mark) throws IOException {
        List<String> source =
                Files.readAllLines(Build.ROOT.resolve("support/system-tests/src/test/subjects/subjects/Loops.java"));
        return IntStream.rangeClosed(1, source.size())
                .filter(line -> source.get(line - 1).endsWith("// " + mark))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> loops(JsonNode diagnosis) {
        return diagnosis
                .required("problems")
                .valueStream()
                .filter(problem -> problem.path("kind").asText().matches("n-plus-one|repeated-call"))
                .map(problem -> problem.path("kind").asText() + " "
                        + problem.path("useCase").asText() + " "
                        + problem.path("file").asText() + ":" + problem.path("line") + problem.path("alsoIn"))
                .toList();
    }

    @Test
    void itSendsTheLoadAndTellsLoopsApartByParametersThatStayInTheJvm() throws Exception {
        int port = Loopback.freePort();
        String url = Loopback.origin(port).toString();
        Path requests = Files.write(
                folder.resolve("requests.txt"),
                Stream.of("others", "same", "two", "batches", "calls", "again")
                        .map(path -> url + "/" + path)
                        .toList());
        Path file = folder.resolve("run.sonde");

        Outcome outcome = diagnose(
                        java(List.of(), LOOPS, "" + port),
                        "--json",
                        "--duration",
                        "6s",
                        "--users",
                        1,
                        "--out",
                        file,
                        "--requests",
                        requests,
                        "--url",
                        url)
                .expectExit(0);

        assertThat(loops(outcome.json()))
                .as(outcome.stdout())
                .containsExactlyInAnyOrder(
                        "n-plus-one GET /others Loops.java:" + lineOf("the query") + "[]",
                        "repeated-call GET /same Loops.java:" + lineOf("the query") + "[]",
                        "n-plus-one GET /calls Loops.java:" + lineOf("the call") + "[]",
                        "repeated-call GET /again Loops.java:" + lineOf("the call") + "[]");
        assertThat(outcome.stdout() + Files.readString(file, ISO_8859_1)).doesNotContain("correct horse");
        assertThat(Child.listens(port)).isFalse();
        JsonNode again = Sonde.inProcess("diagnose", "--json", file.toString())
                .expectExit(0)
                .json();
        assertThat(again.required("problems")).isEqualTo(outcome.json().required("problems"));
    }

    @Test
    void itIsAGateForTestsUntilTheProblemIsAccepted() throws Exception {
        Path runner =
                Build.ROOT.resolve("support/system-tests/target/servers/lang3/junit-platform-console-standalone.jar");
        List<String> tests =
                java(List.of(runner), "org.junit.platform.console.ConsoleLauncher", "execute", "--select-class", LOOPS);
        Path file = folder.resolve("run.sonde");

        Outcome failed = diagnose(tests, "--fail-on", "n-plus-one", "--markdown", "--out", file)
                .expectExit(1);

        assertThat(failed.stdout())
                .startsWith("### Sonde found")
                .contains(
                        "The gate failed.",
                        "N+1 queries in subjects.Loops.loadsOneByOne: 30 each time",
                        "Loops.java:" + lineOf("the query"),
                        "`n-plus-one subjects.Loops.select`");
        Path accepted = Files.writeString(folder.resolve("accepted.txt"), "n-plus-one subjects.Loops.select\n");
        assertThat(Sonde.inProcess(
                                "diagnose",
                                file.toString(),
                                "--fail-on",
                                "n-plus-one",
                                "--accepted",
                                accepted.toString())
                        .expectExit(0)
                        .stdout())
                .contains("Accepted: N+1 queries", "The gate passed.");
    }

    /** Compiles a program whose two threads call its method {@code work} without end, and returns its command. */
    private List<String> program(String members, String... flags) throws IOException {
        String source = members + """
                public static void main(String[] args) {
                    for (int i = 0; i < 2; i++) new Thread(() -> { while (true) work(); }).start();
                }}""";
        Path file = Files.writeString(folder.resolve("Program.java"), "public class Program {\n" + source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                .isZero();
        List<String> command = new ArrayList<>(List.of(Jdks.java().toString(), "-Xverify:all"));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", folder.toString(), "Program"));
        return command;
    }

    @Test
    void aFlatProfileIsCountedAfterwardsAndItsPatternNamed() throws Exception {
        String methods = IntStream.range(0, 30)
                .mapToObj(i ->
                        "static void m%d() { n = n * 31 + %1$d; text = String.format(\"%%d of %%s\", n, n); n ^= n >> 3; }\n"
                                .formatted(i))
                .collect(Collectors.joining());
        String calls = IntStream.range(0, 30).mapToObj(i -> "m" + i + "();").collect(Collectors.joining());
        List<String> command =
                program(methods + "static int n; static String text; static void work() {" + calls + "}\n");
        Path file = folder.resolve("run.sonde");

        Outcome outcome =
                diagnose(command, "--json", "--duration", "8s", "--out", file).expectExit(0);

        assertThat(outcome.json().required("problems"))
                .as(outcome.stdout())
                .filteredOn(problem -> problem.path("kind").asText().equals("pattern"))
                .first()
                .satisfies(pattern -> {
                    assertThat(pattern.at("/evidence/0").asText()).contains("String.format");
                    assertThat(pattern.path("line").asInt()).isBetween(2, 31);
                });
        JsonNode mined =
                Sonde.inProcess("mine", "--json", file.toString()).expectExit(0).json();
        assertThat(mined.required("estimatedShare").asDouble()).isLessThan(0.1);
    }

    @Test
    @Quick
    void aWaitForAMonitorInInterpretedCodeIsOnTheLineOfItsBlock() throws Exception {
        List<String> command = program("""
                static void work() {
                    synchronized (Program.class) {
                        java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
                    }
                }
                """, "-XX:CompileCommand=exclude,Program::work");

        Outcome outcome = diagnose(command, "--json", "--duration", "4s").expectExit(0);

        assertThat(outcome.json().required("problems"))
                .as(outcome.stdout())
                .filteredOn(problem -> problem.path("kind").asText().equals("lock-contention"))
                .extracting(problem -> problem.path("file").asText() + ":" + problem.path("line"))
                .containsExactly("Program.java:3");
    }

    @Test
    void aServerThatGetsNoRequestIsNotCalledHealthy() throws Exception {
        int port = Loopback.freePort();
        try (Child server = Child.serve(java(List.of(), LOOPS, "" + port), port)) {
            Outcome outcome = diagnose(List.of(), "--pid", server.pid(), "--duration", "6s", "--fail-on", "n-plus-one")
                    .expectExit(1);

            assertThat(outcome.stderr()).contains("No request has arrived yet.");
            assertThat(outcome.stdout())
                    .startsWith("There is too little to judge")
                    .contains("n-plus-one could not be checked");
            try (Stream<Path> kept = Files.list(outcome.folder())) {
                assertThat(kept.map(one -> one.getFileName().toString()))
                        .anyMatch(name -> name.matches("sonde-\\d+-\\d+\\.sonde"));
            }
            assertThat(server.isAlive()).isTrue();
        }
    }
}
