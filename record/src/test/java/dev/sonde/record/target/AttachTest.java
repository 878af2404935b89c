package dev.sonde.record.target;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachTest {
    @TempDir
    Path folder;

    private AgentSetup agent;
    private Process process;

    @BeforeEach
    void packAgent() throws IOException {
        agent = AgentSetup.of(StandIns.jar(folder));
    }

    @AfterEach
    void endProcess() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xshare:auto", "-Xrs"})
    void loadsTheAgentAndLeavesTheJvmRunning(String flag) throws IOException {
        startJvm(flag);
        Target target = Attach.to(process.pid(), agent);
        try (target) {
            assertThat(Sockets.of(target)).exists();
            assertThat(target.launched()).isFalse();
        }
        assertThat(Sockets.of(target).getParent()).doesNotExist();
        assertThat(process.isAlive()).isTrue();
    }

    @Test
    void usesAnAgentThatAlreadyListens() throws IOException {
        startJvm("-XX:+DisableAttachMechanism", "-javaagent:" + agent.jar());
        Path socket = Path.of("/tmp/sonde-" + System.getProperty("user.name"), process.pid() + ".sock");
        try (Target target = Attach.to(process.pid(), agent)) {
            assertThat(Sockets.of(target)).isEqualTo(socket);
        }
        assertThat(socket).exists();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:+DisableAttachMechanism",
                "-XX:-EnableDynamicAgentLoading",
                "-Xrs -XX:+DisableAttachMechanism -XX:-UsePerfData"
            })
    void explainsThatAttachingIsDisabled(String flags) throws IOException {
        startJvm(flags.split(" "));
        assertThatThrownBy(() -> Attach.to(process.pid(), agent))
                .isInstanceOf(TargetException.class)
                .hasMessageContainingAll("disabled", "-javaagent");
        assertThat(process.isAlive()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"refuses", "throws"})
    void claimsNoCauseThatItDoesNotKnow(String behaviour) throws IOException {
        startJvm("-Dagent=" + behaviour);
        assertThatThrownBy(() -> Attach.to(process.pid(), agent))
                .isInstanceOf(TargetException.class)
                .hasMessageContaining("error output")
                .hasMessageNotContainingAny("needs Java 17", "disabled");
        assertThat(process.isAlive()).isTrue();
    }

    @Test
    void refusesWhatIsNoJvmOrNoProcess() throws Exception {
        process = new ProcessBuilder("sleep", "120").start();
        assertThatThrownBy(() -> Attach.to(process.pid(), agent))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not a HotSpot JVM");
        process.destroy();
        assertThat(process.waitFor()).as("ended by SIGTERM, not SIGQUIT").isEqualTo(143);
        assertThatThrownBy(() -> Attach.to(process.pid(), agent)).hasMessageContaining("no process");
    }

    @Test
    void warnsWhenAnotherProcessOwnsThePort() throws IOException {
        URI url = startJvm();
        assertThat(Attach.checkPort(process.pid(), url)).isEmpty();
        assertThat(Attach.checkPort(ProcessHandle.current().pid(), url).orElseThrow())
                .contains("does not listen");
        assertThatThrownBy(() -> Attach.checkPort(process.pid(), StandIns.freeUrl()))
                .hasMessageContaining("Nothing answers");
    }

    private URI startJvm(String... flags) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(StandIns.JAVA, "-jar", agent.jar().toString(), "0"));
        command.addAll(1, List.of(flags));
        process = new ProcessBuilder(command).start();
        return StandIns.url(
                Integer.parseInt(process.inputReader(UTF_8).readLine().replace("listening on ", "")));
    }
}
