package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.record.target.Launch;
import dev.sonde.record.target.LaunchOptions;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Uses SIGTERM, because a build that runs in the background has SIGINT ignored. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptTest {
    @TempDir
    Path folder;

    /** Launches a child, waits for the request to stop, and finishes when its input ends. */
    @Command(name = "waiter")
    static final class Waiter implements Callable<Integer> {
        @Mixin
        Output output;

        @Parameters
        Path log;

        public static void main(String[] args) {
            System.exit(Main.configure(new CommandLine(new Waiter())).execute(args));
        }

        @Override
        public Integer call() throws Exception {
            try (Interrupt interrupt = Interrupt.listen(output);
                    Launch child = Launch.start(new LaunchOptions(List.of("sleep", "120"), log, null))) {

                output.line("ready");
                interrupt.await();
                output.line("requested " + output.stopRequested() + ", child alive "
                        + child.exitCode().isEmpty());
                System.in.readAllBytes();
                return ExitCode.DONE;
            }
        }
    }

    @Test
    void theFirstSignalLetsTheCommandFinish() throws Exception {
        Process sonde = signalledOnce();
        List<ProcessHandle> children = sonde.children().toList();
        sonde.getOutputStream().close();
        assertThat(sonde.waitFor()).isZero();
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void theSecondSignalEndsItAndItsChildren() throws Exception {
        Process sonde = signalledOnce();
        List<ProcessHandle> children = sonde.children().toList();
        sonde.toHandle().destroy();
        assertThat(sonde.waitFor()).isEqualTo(143);
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void childrenEndEvenWhenSondeIsKilled() throws Exception {
        Process sonde = signalledOnce();
        List<ProcessHandle> children = sonde.children().toList();
        sonde.toHandle().destroyForcibly();
        // Unlike isAlive, the command is gone as soon as a process ends, whether or not anyone reaps the orphan.
        while (children.stream().anyMatch(child -> child.info().command().isPresent())) {
            Thread.sleep(10);
        }
        assertThat(children).isNotEmpty();
        assertThat(sonde.waitFor()).isEqualTo(137);
    }

    private Process signalledOnce() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process sonde = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Waiter.class.getName(),
                        folder.resolve("log").toString())
                .start();
        BufferedReader out = sonde.inputReader(UTF_8);
        assertThat(out.readLine()).isEqualTo("ready");
        sonde.toHandle().destroy();
        assertThat(out.readLine()).isEqualTo("requested true, child alive true");
        return sonde;
    }
}
