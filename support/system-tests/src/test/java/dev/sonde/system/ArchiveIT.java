package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.measure.OrdinaryUser;
import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.SubjectClasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout into a folder with a space in its name, and used by an ordinary user. */
class ArchiveIT {
    /** The README's lines that need the checkout. Another suite runs the demo. */
    private static final Pattern OF_THE_CHECKOUT =
            Pattern.compile("\\./sonde demo.*|\\./check.*|mvn .*|tar .*|export PATH=.*");

    @TempDir
    static Path temporary;

    private static Path home;
    private static Path work;
    private static int appPort;
    private static int collectorPort;

    @BeforeAll
    static void unpack() throws Exception {
        work = Files.createDirectory(temporary.resolve("my work"));
        home = Files.createDirectory(temporary.resolve("my tools"));
        for (Path folder : List.of(temporary, work, home)) {
            OrdinaryUser.give(folder);
        }
        Files.copy(Build.archive(), work.resolve("sonde.tar.gz"));
        Path classes = SubjectClasses.compile("subjects.App", List.of());
        assertThat(java.util.spi.ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-cfe",
                                work.resolve("app.jar").toString(),
                                "subjects.App",
                                "-C",
                                classes.toString(),
                                "."))
                .isZero();
        appPort = Loopback.freePort();
        collectorPort = Loopback.freePort();
        Files.writeString(
                work.resolve("session.har"),
                Stream.of("/", "/quick?n=1", "/quick?n=2", "/calls?n=5", "/spin?ms=40")
                        .map(target -> "{\"request\": {\"method\": \"GET\", \"url\": \"" + Loopback.origin(appPort)
                                + target + "\"}}")
                        .collect(Collectors.joining(",", "{\"log\": {\"entries\": [", "]}}")));
        run("tar -xzf sonde.tar.gz --strip-components=1 -C '../my tools'").expectExit(0);
    }

    private static Child start(String line) throws IOException {
        List<String> command = OrdinaryUser.in(work);
        command.addAll(List.of(
                "env",
                "PATH=" + home.resolve("bin") + ":" + Jdks.java().getParent() + ":" + System.getenv("PATH"),
                "HOME=" + work,
                "SONDE_OPTS=" + String.join(" ", Jdks.BRIEF),
                "PORT=" + appPort,
                "bash",
                "-euc",
                line));
        return Child.start(command);
    }

    private static Outcome run(String line) throws IOException, InterruptedException {
        try (Child child = start(line)) {
            return child.finish();
        }
    }

    @Test
    void holdsWhatItPromises() throws Exception {
        assertThat(Files.size(home.resolve("lib/sonde-agent.jar"))).isLessThan(5_000_000);
        List<String> libraries = Files.readAllLines(home.resolve("licences/THIRD-PARTY.txt"));
        assertThat(String.join("\n", libraries))
                .contains("async-profiler", "org.ow2.asm:asm:", "duckdb_jdbc", "preact");
        assertThat(libraries)
                .filteredOn(line -> line.matches(".*(GPL|General Public).*"))
                .allMatch(line -> line.matches(".*(Apache|EPL|Eclipse).*"));
        assertThat(
                        run("set +eu; source '../my tools/completion/sonde.bash'; COMP_WORDS=(sonde record --dur); COMP_CWORD=2; _complete_sonde; echo $COMPREPLY")
                                .stdout())
                .isEqualTo("--duration\n");
    }

    /** The Apache License's text is the archive's own LICENSE. */
    @Test
    void holdsTheLicenceOfEveryLibrary() throws Exception {
        String notice = Files.readString(home.resolve("NOTICE"));
        List<MatchResult> libraries = Pattern.compile("(?m)^(?!.*Apache).*\\(([^ :(]+):([^ :]+):([^ :]+) - ")
                .matcher(Files.readString(home.resolve("licences/THIRD-PARTY.txt")))
                .results()
                .toList();
        assertThat(libraries).hasSizeGreaterThan(10);
        for (MatchResult library : libraries) {
            if (!notice.contains("(" + library.group(1) + ")")) {
                assertThat(home.resolve("licences/" + library.group(2) + "-" + library.group(3) + "-jar"))
                        .isDirectoryRecursivelyContaining(Files::isRegularFile);
            }
        }
    }

    /** Only ports and durations are changed. A line that ends in {@code &} goes on until the end. */
    @Test
    void runsTheReadmeAndEveryOtherCommand() throws Exception {
        List<String> lines = new ArrayList<>(Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(home.resolve("README.md")))
                .results()
                .flatMap(block -> block.group(1).lines())
                .filter(line -> !OF_THE_CHECKOUT.matcher(line).matches())
                .map(line -> line.replaceFirst(" +#.*", "")
                        .replace("8080", "" + appPort)
                        .replace("4141", "" + collectorPort)
                        .replaceFirst(" 30(s|$)", " 3$1"))
                .toList());
        lines.addAll(List.of(
                "sonde requests session.har",
                "sonde replay session.har --url " + Loopback.origin(appPort),
                "sonde export before.sonde --to pprof --out before.pb.gz",
                "sonde report before.sonde --out before.html",
                "sonde metrics before.sonde",
                "sonde spec gc",
                "PORT=" + Loopback.freePort()
                        + " sonde perturbation --spec gc --pairs 2 --duration 1s --out shifts -- java -jar app.jar",
                "sonde symbols --server " + Loopback.origin(collectorPort) + " --app shop --release 1.4 app.jar",
                "sonde demo --help",
                "sonde completion",
                "sonde view before.sonde --no-open --port " + Loopback.freePort() + " &"));
        List<Child> running = new ArrayList<>();
        try {
            for (String line : lines) {
                if (line.endsWith("&")) {
                    running.add(serve(line.substring(0, line.length() - 1)));
                } else {
                    Outcome outcome = run(line);
                    assertThat(outcome.exitCode())
                            .as("%s%n%s", line, outcome.stderr())
                            .isIn(line.contains(" diff ") ? List.of(0, 1) : List.of(0));
                }
            }
        } finally {
            running.forEach(Child::close);
        }

        assertThat(work.resolve("found/result.json")).content().contains("subjects.Work.spin");
        List<String> commands = run("sonde --help")
                .stdout()
                .lines()
                .filter(line -> line.matches("  [a-z-]+  +[A-Z].*") && !line.contains("--help"))
                .map(line -> line.strip().split(" ", 2)[0])
                .toList();
        assertThat(commands)
                .hasSizeGreaterThan(20)
                .allMatch(command -> lines.stream().anyMatch(line -> line.contains("sonde " + command)));
    }

    private static Child serve(String line) throws Exception {
        Matcher port = Pattern.compile("--port (\\d+)").matcher(line);
        Child child = start(line);
        child.awaitPort(port.find() ? Integer.parseInt(port.group(1)) : appPort);
        return child;
    }
}
