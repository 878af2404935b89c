package dev.sonde.app.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchFolderTest {
    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private SearchFolder open() {
        return new SearchFolder(dir, List.of(), name -> false, warnings::add);
    }

    @Test
    void aSecondSearchTakesTheSameLog() throws IOException {
        try (SearchFolder folder = open()) {
            Files.writeString(folder.log(), "started");
        }
        try (SearchFolder again = open()) {
            assertThat(again.log()).hasFileName("target.log");
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void anEarlierSearchsInputsStayUntilThereIsSomethingToSave() {
        SavedInput input = new SavedInput(List.of(List.of(SavedRequest.notSent(Request.get("http://localhost/a")))));
        try (SearchFolder first = open()) {
            first.save("slow-1", input);
            first.save("slow-2", input);
        }
        try (SearchFolder second = open()) {
            assertThat(dir.resolve("slow-2.har")).exists();

            assertThat(second.save("slow-1", input)).endsWith("slow-1.har");
            assertThat(dir.resolve("slow-2.har")).doesNotExist();
        }
    }
}
