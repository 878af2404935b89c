package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
    private static Map<String, String> statuses(JsonNode result) {
        Map<String, String> statuses = new HashMap<>();
        result.get("checks")
                .forEach(check -> statuses.put(
                        check.get("check").asText(), check.get("status").asText()));
        return statuses;
    }

    private static JsonNode doctorWith(String flag, int exitCode) throws Exception {
        try (Child doctor = Sonde.startWith("JAVA_TOOL_OPTIONS=" + flag, List.of("doctor", "--json"))) {
            return doctor.finish().expectExit(exitCode).json();
        }
    }

    @Test
    @Quick
    void theAgentAndTheSamplerLoad() throws Exception {
        JsonNode result = Sonde.run("doctor", "--json").expectExit(0).json();
        assertThat(statuses(result)).containsEntry("agent", "ok").containsEntry("sampler", "ok");
        assertThat(result.get("jvms").findValuesAsText("pid"))
                .contains(Long.toString(ProcessHandle.current().pid()));
    }

    @Test
    void aSamplerThatCannotLoadIsALimit(@TempDir Path folder) throws Exception {
        JsonNode result = doctorWith("-Done.profiler.extractPath=" + folder.resolve("absent"), 0);
        assertThat(statuses(result)).containsEntry("agent", "ok").containsEntry("sampler", "limited");
    }

    @Test
    void aMissingAgentIsAFailure(@TempDir Path folder) throws Exception {
        JsonNode result = doctorWith("-Dsonde.agent=" + folder.resolve("absent.jar"), 3);
        assertThat(statuses(result)).containsEntry("agent", "failed");
        assertThat(result.get("canRecord").asBoolean()).isFalse();
    }
}
