package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopiesTest {
    @Test
    void removesOnlyItsOwnUnchangedFilesAndReplacesNone(@TempDir Path folder) throws IOException {
        Path users = Files.writeString(folder.resolve("taken.upload"), "mine");
        Copies copies = new Copies(folder);

        assertThatIOException().isThrownBy(() -> copies.add("taken.upload", new byte[4]));
        for (int i = 0; i < 102; i++) {
            copies.add(i + ".upload", new byte[4]);
            if (i == 0) {
                Files.writeString(folder.resolve("0.upload"), "edit");
            }
        }

        assertThat(users).hasContent("mine");
        assertThat(folder.resolve("0.upload")).hasContent("edit");
        assertThat(folder.resolve("1.upload")).doesNotExist();
        assertThat(folder.resolve("2.upload")).exists();
    }
}
