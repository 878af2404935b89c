package dev.sonde.agent.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadRoomTest {
    private static final long ENOUGH = 24;

    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    private void process(String id, int user, int threads) throws IOException {
        write("proc/" + id + "/status", "Name:\tjava\nUid:\t" + user + "\t0\t0\t0\nThreads:\t" + threads + "\n");
    }

    private long freeWithLimit(int user, String limit) throws IOException {
        process("self", user, 14);
        process("10", user, 14);
        process("11", user, 80);
        process("12", 33, 400);
        write("proc/loadavg", "0.10 0.20 0.30 2/494 12\n");
        write("proc/self/limits", "Max processes             " + limit + "    9000    processes\n");
        return new ThreadRoom(root).free(ENOUGH);
    }

    @Test
    void aUsersLimitIsOnAllTheirProcessesAndNoOthers() throws IOException {
        assertThat(freeWithLimit(1000, "100")).isEqualTo(6);
        assertThat(freeWithLimit(1000, "200")).isEqualTo(106);
    }

    @ParameterizedTest
    @CsvSource({"0, 100", "1000, unlimited", "1000, 4096"})
    void rootAndUsersWithAHighLimitHaveEnough(int user, String limit) throws IOException {
        assertThat(freeWithLimit(user, limit)).isGreaterThanOrEqualTo(ENOUGH);
    }

    @ParameterizedTest
    @CsvSource({"0::/pod/app, pod", "8:pids:/pod/app, pids/pod"})
    void theTightestCgroupCounts(String membership, String pod) throws IOException {
        write("proc/self/cgroup", membership + "\n");
        write("sys/fs/cgroup/" + pod + "/pids.max", "64\n");
        write("sys/fs/cgroup/" + pod + "/pids.current", "59\n");
        write("sys/fs/cgroup/" + pod + "/app/pids.max", "max\n");
        write("sys/fs/cgroup/" + pod + "/app/pids.current", "40\n");

        assertThat(new ThreadRoom(root).free(ENOUGH)).isEqualTo(5);
    }

    @Test
    void aSystemWithoutTheseFilesHasEnough() {
        assertThat(new ThreadRoom(root).free(ENOUGH)).isGreaterThanOrEqualTo(ENOUGH);
    }
}
