package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code sonde serve} that a test started. */
public record RunningCollector(Child child, int port) implements AutoCloseable {
    public static RunningCollector start(Path data, String... more) throws IOException, InterruptedException {
        return start(data, Loopback.freePort(), more);
    }

    public static RunningCollector start(Path data, int port, String... more) throws IOException, InterruptedException {
        List<String> arguments =
                new ArrayList<>(List.of("serve", "--data", data.toString(), "--port", Integer.toString(port)));
        arguments.addAll(List.of(more));
        Child child = Sonde.start(arguments);
        child.awaitStderr(Pattern.compile("Collecting until"));
        return new RunningCollector(child, port);
    }

    public String url() {
        return Loopback.origin(port).toString();
    }

    public Outcome fleet(String command, String... more) {
        return Sonde.inProcess(Stream.concat(Stream.of("fleet", command, "--server", url()), Stream.of(more))
                .toList());
    }

    public JsonNode get(String target) throws IOException, InterruptedException {
        HttpResponse<String> answer = new HttpUser(port).get(target);
        assertThat(answer.statusCode()).as(target + ": " + answer.body()).isEqualTo(200);
        return new ObjectMapper().readTree(answer.body());
    }

    @Override
    public void close() {
        child.close();
    }
}
