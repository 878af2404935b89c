package dev.sonde.agent.control;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.Protocol;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalFileTest {
    @TempDir
    Path folder;

    private byte[] record(Path wanted, String content) throws IOException {
        JournalFile file = JournalFile.claim(wanted);
        try (OutputStream out = new GZIPOutputStream(file.open())) {
            out.write((Protocol.JOURNAL + content).getBytes(US_ASCII));
        }
        return Files.readAllBytes(file.path());
    }

    @Test
    void eachEarlierRecordingGetsANumber() throws IOException {
        Path file = folder.resolve("run.sonde");
        byte[] first = record(file, "first");
        byte[] second = record(file, "second");
        byte[] third = record(file, "third");

        assertThat(folder.resolve("run.1.sonde")).hasBinaryContent(first);
        assertThat(folder.resolve("run.2.sonde")).hasBinaryContent(second);
        assertThat(file).hasBinaryContent(third);
    }

    @Test
    void aFileOfAnotherKindKeepsItsName() throws IOException {
        Path file = Files.writeString(folder.resolve("app.log"), "the user's own");

        byte[] recording = record(file, "first");

        assertThat(file).hasContent("the user's own");
        assertThat(folder.resolve("app.1.log")).hasBinaryContent(recording);
    }

    @Test
    void theFileOfAJvmThatHasTakenTheNameSinceIsNotGivenBack() throws IOException {
        Path file = folder.resolve("run.sonde");
        JournalFile failing = JournalFile.claim(file);
        Files.move(file, folder.resolve("run.1.sonde"));
        byte[] other = record(file, "of another JVM");

        failing.giveBack();

        assertThat(file).hasBinaryContent(other);
    }

    @Test
    void anEmptyFileIsUsed() throws IOException {
        Path file = Files.createFile(folder.resolve("made-by-mktemp"));

        assertThat(JournalFile.claim(file).path()).isEqualTo(file);
    }
}
