package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;

/** What an ended process left; {@code folder} was its working directory. */
public record Outcome(int exitCode, String stdout, String stderr, Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Fails, showing the output, unless the process ended with this code. */
    public Outcome expectExit(int expected) {
        assertThat(exitCode)
                .as("exit code in %s%n%s%n%s", folder, stderr, stdout)
                .isEqualTo(expected);
        return this;
    }

    /** Standard output, which must be one JSON object and nothing else. */
    public JsonNode json() {
        try {
            return JSON.readValue(stdout, ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Standard output is not one JSON object:\n" + stdout + "\n" + stderr, e);
        }
    }
}
