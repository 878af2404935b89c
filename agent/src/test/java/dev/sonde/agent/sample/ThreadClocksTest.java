package dev.sonde.agent.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadClocksTest {
    @TempDir
    Path tasks;

    private void write(int thread, String schedstat) throws IOException {
        Files.writeString(Files.createDirectories(tasks.resolve("" + thread)).resolve("schedstat"), schedstat);
    }

    @Test
    void givesOnlyTimeThatIsKnownToLieBetweenTwoReadings() throws IOException {
        ThreadClocks clocks = new ThreadClocks(tasks.toFile());
        write(1, "5000 7 1\n");
        write(2, "");
        assertThat(clocks.advance()).isEmpty();

        write(1, "5300 8 2\n");
        write(2, "9000 7 1\n");
        write(3, "40 7 1\n");
        write(4, "0 0 0\n");
        assertThat(clocks.advance()).isEqualTo(Map.of(1L, 300L, 3L, 40L));
        assertThat(clocks.advance()).isEqualTo(Map.of(1L, 0L, 2L, 0L, 3L, 0L));
    }
}
