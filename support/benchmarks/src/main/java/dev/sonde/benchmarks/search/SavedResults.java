package dev.sonde.benchmarks.search;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Results as JSON files, each of which appears whole or not at all, so that a stopped benchmark can resume. */
record SavedResults(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper();

    boolean has(String name) {
        return Files.exists(file(name));
    }

    <T> T read(String name, Class<T> type) {
        try {
            return JSON.readValue(file(name).toFile(), type);
        } catch (IOException e) {
            throw new InputException("Cannot read " + file(name) + ". Delete it to measure it again.", e);
        }
    }

    void write(String name, Object result) {
        Outputs.replace(file(name), out -> JSON.writerWithDefaultPrettyPrinter().writeValue(out, result));
    }

    private Path file(String name) {
        return folder.resolve(name + ".json");
    }
}
