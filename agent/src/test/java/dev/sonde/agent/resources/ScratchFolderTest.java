package dev.sonde.agent.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
    @TempDir
    Path place;

    private Path file(String name, Duration age) throws IOException {
        Path file = place.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setLastModifiedTime(
                Files.writeString(file, "content"), FileTime.from(Instant.now().minus(age)));
    }

    @Test
    void onlyFoldersThatAreProvablyAbandonedAreRemoved() throws IOException {
        Duration day = Duration.ofDays(1);
        Path unlocked = file(".sonde1/sonde-agent.lock", Duration.ZERO);
        file(".sonde1/repository/chunk.jfr", Duration.ZERO);
        Path still = file(".sonde2/samples17.jfr", day);
        List<Path> kept = List.of(
                file(".sonde3/samples17.jfr", Duration.ZERO),
                file(".sonde4/samples17.jfr", day),
                file(".sonde4/notes.txt", day),
                file(".sonde/samples17.jfr", day),
                file(".sonde5", day),
                file("elsewhere/sonde-agent.lock", day));
        Files.createSymbolicLink(place.resolve(".sonde6"), place.resolve("elsewhere"));

        try (ScratchFolder own = ScratchFolder.in(place)) {
            ScratchFolder.removeAbandoned(new WritableFolders(List.of(place)));

            assertThat(own.path()).isDirectory();
        }

        assertThat(unlocked.getParent()).doesNotExist();
        assertThat(still.getParent()).doesNotExist();
        assertThat(kept).allMatch(Files::exists);
    }
}
