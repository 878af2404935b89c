package dev.sonde.record.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideMeterTest {
    private static final class ScriptedAgent implements AgentLink {
        Wire.Command asked;
        Wire.Reply answer;
        boolean open = true;
        boolean consentHolds = true;

        @Override
        public Wire.Reply ask(Wire.Command.Builder command, Duration timeout) {
            asked = command.build();
            return command.hasCheckConsent()
                    ? Wire.Reply.newBuilder().setConsentHolds(consentHolds).build()
                    : answer;
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public boolean isLocal() {
            return true;
        }

        @Override
        public void close() {
            open = false;
        }
    }

    @TempDir
    Path root;

    private final ScriptedAgent agent = new ScriptedAgent();
    private OutsideMeter meter;

    /** The process has one thread, and no file of I/O that the tool may read. */
    @BeforeEach
    void start() throws IOException {
        Files.createDirectories(root.resolve("proc/7/task/8"));
        Files.writeString(root.resolve("proc/7/stat"), "7 (java) S" + " 0".repeat(16) + " 1 0\n");
        Files.writeString(root.resolve("proc/7/task/8/comm"), "http-nio-8080-e\n");
        run(100);
        meter = new OutsideMeter(agent, root, 7);
        agent.answer = Wire.Reply.newBuilder()
                .setStarted(Wire.Started.getDefaultInstance())
                .build();
        Wire.Plan.Builder plan = Wire.Plan.newBuilder()
                .setTickNanos(Duration.ofHours(1).toNanos())
                .addAllMetrics(List.of("os.cpu.time", "os.disk.read", "vm.heap.used"));
        meter.ask(Wire.Command.newBuilder().setStart(plan), Duration.ZERO);
    }

    @AfterEach
    void close() {
        meter.close();
    }

    private void run(long cpuNanos) throws IOException {
        Files.writeString(root.resolve("proc/7/task/8/schedstat"), cpuNanos + " 0 1\n");
    }

    private List<String> tracksOf(Wire.Batch.Builder batch) {
        agent.answer = Wire.Reply.newBuilder().setBatch(batch).build();
        return meter
                .ask(Wire.Command.newBuilder().setCollect(Wire.Collect.getDefaultInstance()), Duration.ZERO)
                .getBatch()
                .getTracksList()
                .stream()
                .map(track -> track.getThread() + " " + track.getPart() + " " + track.getValuesList())
                .toList();
    }

    @Test
    void theAgentKeepsWhatTheToolCannotRead() {
        assertThat(agent.asked.getStart().getMetricsList()).containsExactly("os.disk.read", "vm.heap.used");
        assertThat(agent.asked.getStart().getOutsideMetricsList()).containsExactly("os.cpu.time");
    }

    @Test
    void readingsAreDroppedIfConsentIsWithdrawnJustAfterTheAgentsBatch() throws IOException {
        run(150);
        agent.consentHolds = false;
        assertThat(tracksOf(Wire.Batch.newBuilder().setLast(true))).isEmpty();
    }

    @Test
    void timeWithoutConsentIsInNoBatchAndItsNamesStillHold() throws IOException {
        Wire.ThreadName.Builder name =
                Wire.ThreadName.newBuilder().setKernelId(8).setThread(31).setName("http-nio-8080-exec-1");
        run(150);
        assertThat(tracksOf(Wire.Batch.newBuilder().setWithheld(true).addThreadNames(name)))
                .isEmpty();
        run(157);
        assertThat(tracksOf(Wire.Batch.newBuilder().setLast(true)))
                .containsExactlyInAnyOrder("31 http-nio-8080-exec-1 [7.0]", "0  [7.0]");
        assertThat(agent.open).isFalse();
    }
}
