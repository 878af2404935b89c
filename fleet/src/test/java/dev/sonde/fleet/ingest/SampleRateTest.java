package dev.sonde.fleet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Semaphore;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleRateTest {
    static volatile double sink;

    private static FleetWire.Upload convert(byte[] body, String rate) throws IOException {
        return new PyroscopeConverter(Map.of("name", "shop", "sampleRate", rate))
                .convert(body, "", new RequestBodies(new Semaphore(1)), "here", Instant.now());
    }

    /** Recorded as Pyroscope's agent does it, without the settings. */
    @Test
    void aRecordingWithoutAPeriodHasTheUploadsRate(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("upload.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(10));
            recording.start();
            for (int i = 0; i < 60_000_000; i++) {
                sink = Math.sqrt(i);
            }
            recording.dump(file);
        }
        FleetWire.Upload upload = convert(Files.readAllBytes(file), "100");

        assertThat(upload.getGroups(0).getStacksList())
                .isNotEmpty()
                .allMatch(stack -> stack.getAmount() == 10_000_000 * stack.getCount());
        assertThat(upload.getLossesMap().keySet())
                .anyMatch(loss -> loss.endsWith("running or waiting for a processor"))
                .noneMatch(loss -> loss.contains("assumed"));
    }

    @Test
    void foldedStacksHaveTheRateOrWithZeroTheDefault() throws IOException {
        byte[] folded = "a;b 3\n".getBytes(UTF_8);
        assertThat(convert(folded, "50").getGroups(0).getStacks(0).getAmount()).isEqualTo(60_000_000);
        assertThat(convert(folded, "0").getGroups(0).getStacks(0).getAmount()).isEqualTo(30_000_000);
    }
}
