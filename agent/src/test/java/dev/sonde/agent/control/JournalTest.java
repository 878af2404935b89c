package dev.sonde.agent.control;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.agent.options.GivenOptions;
import dev.sonde.wire.Protocol;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    @TempDir
    Path folder;

    private static void failToStart(Path file) {
        Instrumentation refusing = (Instrumentation) Proxy.newProxyInstance(
                JournalTest.class.getClassLoader(), new Class<?>[] {Instrumentation.class}, (self, method, given) -> {
                    throw new IllegalStateException("refused");
                });
        Journal journal = new Journal(new GivenOptions("file=" + file));
        assertThatThrownBy(() -> journal.start(refusing)).hasMessage("refused");
    }

    @Test
    void aStartThatFailsLeavesNoFile() {
        failToStart(folder.resolve("run.sonde"));

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void whatWasThereStaysAsItWas() throws IOException {
        Path recording = folder.resolve("run.sonde");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(recording))) {
            out.write(Protocol.JOURNAL.getBytes(US_ASCII));
        }
        byte[] earlier = Files.readAllBytes(recording);
        Path empty = Files.createFile(folder.resolve("made-by-mktemp"));
        Path log = Files.writeString(folder.resolve("app.log"), "the user's own");

        failToStart(recording);
        failToStart(empty);
        failToStart(log);

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run.sonde", "made-by-mktemp", "app.log");
        assertThat(recording).hasBinaryContent(earlier);
        assertThat(empty).isEmptyFile();
        assertThat(log).hasContent("the user's own");
    }
}
