package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.StackApps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls of clients that do not block are counted under their own request, with the application's line. */
class ReactiveClientsIT {
    private static final Path SOURCES = Build.ROOT.resolve("support/system-tests/src/test/stacks/clients/java/stacks");
    private static final int REQUESTS = 4;

    /** The application's servers take 20 ms for each call, by timers that may round. */
    private static final double LEAST_MILLIS = 15;

    /** The text has @ for the side of the request, {@code a} or {@code b}. The comment is that of the calling line. */
    private record Expected(String client, String text, int calls, String file, String comment) {}

    private static final List<Expected> EXPECTED = List.of(
            new Expected("webclient", "GET 127.0.0.1/one/@", 1, "ReactorCalls", "webclient one"),
            new Expected("webclient", "POST 127.0.0.1/two/@", 1, "ReactorCalls", "webclient two"),
            new Expected("reactor", "GET 127.0.0.1/one/@", 1, "ReactorCalls", "reactor one"),
            new Expected("reactor", "GET 127.0.0.1/broken/@", 1, "ReactorCalls", "reactor broken"),
            new Expected("vertx", "GET 127.0.0.1/one/@", 1, "VertxCalls", "vertx one"),
            new Expected("vertx", "GET 127.0.0.1/broken/@", 1, "VertxCalls", "vertx broken"),
            new Expected("upgraded", "GET 127.0.0.1/one/@", 1, "VertxCalls", "vertx one"),
            new Expected("upgraded", "GET 127.0.0.1/broken/@", 1, "VertxCalls", "vertx broken"),
            new Expected("grpc", "gRPC stacks.Stock/one_@", 1, "GrpcCalls", "grpc one"),
            new Expected("grpc", "gRPC stacks.Stock/two_@", 1, "GrpcCalls", "grpc two"),
            new Expected("database", "SELECT PAUSE(?) AS @", 2, "R2dbcCalls", "database one"),
            new Expected("driver", "SELECT ? AS @", 1, "R2dbcCalls", "driver one"),
            new Expected("driver", "SELECT ? AS batch_@", 1, "R2dbcCalls", "driver batch"));

    @TempDir
    Path folder;

    /** It runs alone because it shares the build of its application with {@link StacksIT}. */
    @Test
    @Tag("alone")
    void eachCallHasItsRequestItsLineAndItsTime() throws Exception {
        Path file = folder.resolve("clients.sonde");
        List<String> command = new ArrayList<>(List.of(
                Jdks.java().toString(), "-XX:TieredStopAtLevel=1", "-javaagent:" + Build.AGENT_JAR + "=file=" + file));
        command.addAll(StackApps.launchArguments("clients"));
        command.addAll(List.of("stacks.ClientsApp", Integer.toString(REQUESTS)));
        try (Child application = Child.start(command)) {
            application.finish().expectExit(0);
        }

        JsonNode top = Sonde.inProcess("top", "--json", "--limit", "0", file.toString())
                .expectExit(0)
                .json();

        List<String> found = new ArrayList<>();
        for (JsonNode row : top.required("outbound")) {
            String useCase = row.path("useCase").asText();
            long calls = row.path("calls").asLong();
            if (useCase.startsWith("GET /driver/")) {
                assertThat(row.hasNonNull("millis")).as(row.toString()).isFalse();
            } else if (!useCase.isEmpty()) {
                assertThat(row.path("millis").asDouble())
                        .as(row.toString())
                        .isGreaterThan(LEAST_MILLIS * (double) calls);
            }
            // Outside use cases, the application only prepares its database and sends itself requests.
            if (!useCase.isEmpty() || !row.path("text").asText().matches("CREATE .*|GET 127.0.0.1/(?!one|broken).*")) {
                found.add(describe(
                        useCase,
                        row.path("text").asText(),
                        calls,
                        row.path("file").asText(),
                        row.path("line").asInt()));
            }
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(expectedRows());
        assertThat(top.required("warnings").toString()).doesNotContain("hooks failed");
    }

    private static List<String> expectedRows() throws IOException {
        List<String> rows = new ArrayList<>();
        for (Expected one : EXPECTED) {
            String file = one.file + ".java";
            int line = 1
                    + Files.readAllLines(SOURCES.resolve(file)).stream()
                            .map(text -> text.endsWith("// " + one.comment))
                            .toList()
                            .indexOf(true);
            for (String side : List.of("a", "b")) {
                rows.add(describe(
                        "GET /" + one.client + "/" + side,
                        one.text.replace("@", side),
                        (long) one.calls * REQUESTS,
                        file,
                        line));
            }
        }
        return rows;
    }

    private static String describe(String useCase, String text, long calls, String file, int line) {
        return "%s: %d times %s from %s:%d".formatted(useCase, calls, text, file, line);
    }
}
