package dev.sonde.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Sonde;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that unzips to more than the heap holds is bad input, and is named with what would help. */
class SmallHeapIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            requests | /orders/7                                         | 300 | more than the limit of 256 MiB
            requests | /orders/7                                         |  40 | SONDE_OPTS=-Xmx
            mine     | {"nodes":[{"weight":1,"attributes":["a"]}]}       | 100 | SONDE_OPTS=-Xmx
            """)
    void aHugeGzipIsRefusedByName(String command, String line, int megabytes, String remedy)
            throws IOException, InterruptedException {
        Path file = folder.resolve("huge.gz");
        byte[] block = (line + "\n").repeat((1 << 20) / line.length()).getBytes(UTF_8);
        try (OutputStream out = new GZIPOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (int i = 0; i < megabytes; i++) {
                out.write(block);
            }
        }
        try (Child sonde = Sonde.startWith("JDK_JAVA_OPTIONS=-Xmx32m", List.of(command, file.toString()))) {
            Outcome outcome = sonde.finish();
            assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(2);
            assertThat(outcome.stderr()).contains("huge.gz", remedy);
        }
    }
}
