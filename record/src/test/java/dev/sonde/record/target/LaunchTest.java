package dev.sonde.record.target;

import static dev.sonde.record.target.StandIns.JAVA;
import static dev.sonde.record.target.StandIns.isRunning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LaunchTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    private Path jar;
    private Path log;
    private URI url;

    @BeforeEach
    void prepare() throws IOException {
        jar = StandIns.jar(folder);
        log = folder.resolve("out/target.log");
        url = StandIns.freeUrl();
    }

    @Test
    void startsJavaWithTheAgentAndLeavesNothing() throws IOException {
        Target target = serve(options(List.of(JAVA, "-jar", jar.toString(), "" + url.getPort())));
        try (target) {
            assertThat(Sockets.of(target)).exists().hasFileName(target.pid() + ".sock");
            assertThat(Files.getPosixFilePermissions(Sockets.of(target).getParent()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(target.isAlive()).isTrue();
            assertThat(target.exitCode()).isEmpty();
        }
        assertThat(isRunning(target.pid())).isFalse();
        assertThat(Sockets.of(target).getParent()).doesNotExist();
    }

    @Test
    void picksTheJvmThatOwnsThePort() throws IOException {
        try (Target target = serve(script("""
                mkfifo ready
                "$JAVA" -jar "$JAR" 0 > ready & echo $! > first
                read line < ready
                sh -c 'echo $$ > second; exec "$JAVA" -jar "$JAR" $PORT'
                """))) {
            assertThat(target.pid()).isEqualTo(pidIn("second"));
            assertThat(Sockets.of(target).resolveSibling(pidIn("first") + ".sock"))
                    .exists();
        }
        assertThat(isRunning(pidIn("first"))).isFalse();
        assertThat(isRunning(pidIn("second"))).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void followsAJvmThatLeftItsScriptAndItsSession() throws IOException {
        try (Target target = serve(script("setsid \"$JAVA\" -jar \"$JAR\" $PORT & echo $! > pid"))) {
            assertThat(target.pid()).isEqualTo(pidIn("pid"));
        }
        assertThat(isRunning(pidIn("pid"))).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void attachesToABackgroundJvmWhoseEnvironmentWasCleared() throws IOException {
        Target target = serve(script("env -i \"$JAVA\" -jar \"$JAR\" $PORT & echo $! > pid"));
        try (target) {
            assertThat(Sockets.of(target)).exists().hasFileName(pidIn("pid") + ".sock");
        }
        assertThat(isRunning(pidIn("pid"))).isFalse();
        assertThat(Sockets.of(target).getParent()).doesNotExist();
    }

    @Test
    void killsWhatIgnoresTheRequestToEnd() throws IOException {
        serve(script("trap '' TERM; sleep 120 & echo $! > pid; \"$JAVA\" -jar \"$JAR\" $PORT"))
                .close();
        assertThat(isRunning(pidIn("pid"))).isFalse();
    }

    @Test
    void reportsACommandThatEndsEarly() {
        assertThatThrownBy(() -> serve(script("echo no such database >&2; exit 7")))
                .isInstanceOf(TargetException.class)
                .hasMessageContainingAll("exit code 7", "no such database");
        assertThatThrownBy(() -> serve(script("true"))).hasMessageContaining("exit code 0");
    }

    @Test
    void givesUpOnTimeoutOrWhenCancelled() throws IOException {
        assertThatThrownBy(() -> Launch.server(script("sleep 120"), url, Duration.ofMillis(1), () -> false))
                .hasMessageContaining("--start-timeout");
        LaunchOptions idle = script("echo $$ > new; mv new pid; exec sleep 120");
        assertThatThrownBy(() -> Launch.server(idle, url, PATIENCE, () -> Files.exists(folder.resolve("pid"))))
                .hasMessageStartingWith("Stopped");
        assertThat(isRunning(pidIn("pid"))).isFalse();
    }

    @Test
    void refusesATakenPortBeforeStarting() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = StandIns.url(taken.getLocalPort());
            assertThatThrownBy(() -> serve(script("true"))).hasMessageContaining("already listens");
        }
        assertThat(log).doesNotExist();
    }

    @Test
    void refusesAProgramThatCannotRun() {
        assertThatThrownBy(() -> serve(options(List.of("java -jar app.jar"))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("separate words");
        assertThatThrownBy(() -> serve(options(List.of(jar.toString())))).hasMessageContaining("java -jar");
    }

    @Test
    void tellsHowTheJvmDied() {
        try (Target target = serve(script("echo starting up; exec \"$JAVA\" -jar \"$JAR\" $PORT"))) {
            ProcessHandle jvm = ProcessHandle.of(target.pid()).orElseThrow();
            jvm.destroyForcibly();
            jvm.onExit().join();
            assertThat(target.isAlive()).isFalse();
            assertThat(target.exitCode()).hasValue(137);
            assertThat(target.describeEnd())
                    .contains("exit code 137", "starting up")
                    .doesNotContain("JAVA_TOOL_OPTIONS");
        }
    }

    @Test
    void findsTheJvmOfAProgramWithoutAUrl() {
        try (Target target = Launch.program(script("\"$JAVA\" -jar \"$JAR\" 0; true"), PATIENCE, () -> false)) {
            assertThat(Jvms.isHotSpot(target.pid())).isTrue();
            assertThat(Sockets.of(target)).exists();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProgramWithALogStillGetsSondesInput() throws IOException {
        LaunchOptions options =
                new LaunchOptions(List.of(JAVA, "-jar", jar.toString(), "0"), log, null, AgentSetup.of(jar), true);
        try (Target target = Launch.program(options, PATIENCE, () -> false)) {
            assertThat(Files.readSymbolicLink(Path.of("/proc/" + target.pid() + "/fd/0")))
                    .isEqualTo(Files.readSymbolicLink(Path.of("/proc/self/fd/0")));
        }
    }

    @Test
    void aFilteredLogNeverHoldsASecretAndNorDoesAMessage() {
        Target target = serve(filtered("echo key bluebird; exec \"$JAVA\" -jar \"$JAR\" $PORT"));
        try (target) {
            // This is what a kill of Sonde would leave.
            assertThat(log.getParent().toFile().list()).containsExactly("target.log");
            assertThat(log).isEmptyFile();
            assertThat(target.describeEnd()).contains("key ***").doesNotContain("bluebird");
        }
        assertThat(log).content().contains("key ***").doesNotContain("bluebird");
        assertThat(Sockets.of(target).getParent()).doesNotExist();
    }

    @Test
    void aFailedStartIsQuotedWithoutSecrets() {
        String echo = "echo 'Picked up _JAVA_OPTIONS: -Ddb=redbird'; ";
        assertThatThrownBy(() -> serve(filtered(echo + "echo bad key bluebird; exit 7")))
                .hasMessageContaining("bad key ***")
                .hasMessageNotContaining("bird");
        assertThat(log).content().contains("bad key ***").doesNotContain("bird");
        // The quoted end begins inside the secret.
        assertThatThrownBy(() -> serve(filtered("printf 'bluebird%8188s' end; exit 7")))
                .hasMessageContaining("end")
                .hasMessageNotContaining("bird");
    }

    @Test
    void aLongFilteredLogKeepsItsEndAndDoesNotFillTheTemporaryFolder() {
        String script = "yes a bluebird sings | head -n 1200000; "
                + "while [ $(wc -c < \"$SONDE_LAUNCH/output\") -gt 16777216 ]; do sleep 0.1; done; echo; echo the end; exit 7";
        assertThatThrownBy(() -> serve(filtered(script))).hasMessageEndingWith("the end");
        assertThat(log)
                .content()
                .startsWith("[earlier output is left out]\na *** sings\n")
                .endsWith("\nthe end\n")
                .doesNotContain("bird");
    }

    private LaunchOptions filtered(String script) {
        LogFilter filter = new LogFilter(text -> text.replace("bluebird", "***"), warning -> fail(warning));
        return new LaunchOptions(script(script).command(), log, filter, AgentSetup.of(jar), false);
    }

    private Target serve(LaunchOptions options) {
        return Launch.server(options, url, PATIENCE, () -> false);
    }

    private LaunchOptions script(String text) {
        String prelude = "cd \"$1\"; export JAVA=\"$2\" JAR=\"$3\" PORT=$4\n";
        return options(
                List.of("sh", "-c", prelude + text, "sh", folder.toString(), JAVA, jar.toString(), "" + url.getPort()));
    }

    private LaunchOptions options(List<String> command) {
        return new LaunchOptions(command, log, AgentSetup.of(jar));
    }

    private long pidIn(String file) throws IOException {
        return Long.parseLong(Files.readString(folder.resolve(file)).strip());
    }
}
