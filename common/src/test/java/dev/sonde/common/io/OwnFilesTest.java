package dev.sonde.common.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnFilesTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private OwnFiles own(Path... inputs) {
        return new OwnFiles(folder, List.of(inputs), warnings::add);
    }

    private Path write(String name, String text) {
        return own().write(own().choose(name), out -> out.write(text.getBytes(UTF_8)));
    }

    @Test
    void itsOwnFileIsReplacedUntilSomeoneChangesIt() throws IOException {
        Path first = write("a b%\n.log", "one");
        assertThat(write("a b%\n.log", "two")).isEqualTo(first).hasContent("two");
        assertThat(warnings).isEmpty();

        Files.writeString(first, "tw0");

        assertThat(write("a b%\n.log", "three")).hasFileName("a b%\n-2.log");
        assertThat(write("a b%\n.log", "four")).hasFileName("a b%\n-2.log").hasContent("four");
        assertThat(first).hasContent("tw0");
        assertThat(warnings).hasSize(2);
    }

    @Test
    void aLinkIsNeverWrittenThrough() throws IOException {
        Files.createSymbolicLink(folder.resolve("a.log"), Path.of("elsewhere"));

        assertThat(write("a.log", "one")).hasFileName("a-2.log");
        assertThat(folder.resolve("elsewhere")).doesNotExist();
    }

    @Test
    void onlyUnchangedFilesThatAreNoInputsAreRemoved() throws IOException {
        write("unchanged", "x");
        Files.writeString(write("changed", "x"), "y");
        Files.writeString(folder.resolve("foreign"), "x");

        own(write("input", "x")).remove(name -> true);

        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("changed", "foreign", "input", ".written-by-sonde");
    }

    @Test
    void aFolderIsSondesUntilAFileInItChanges() throws IOException {
        Path source =
                Files.writeString(Files.createDirectory(own().choose("flat")).resolve("Flat.java"), "one");
        own().note(folder.resolve("flat"));
        assertThat(own().choose("flat")).hasFileName("flat");

        Files.writeString(source, "two");

        assertThat(own().choose("flat")).hasFileName("flat-2");
    }

    @Test
    void anotherProgramsFileUnderTheListsNameIsKept() throws IOException {
        Path list = Files.writeString(folder.resolve(".written-by-sonde"), "mine");

        write("a", "one");

        assertThat(list).hasContent("mine");
    }
}
