package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.record.target.Target;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A running {@code subjects.probed.Host}, as a named module under {@code -Xverify:all}. */
record ProbedHost(Child process, int port, HttpClient client) {
    /** Compiles the module into the folder. */
    static void compile(Path folder) throws IOException {
        Path descriptor =
                Files.writeString(folder.resolve("module-info.java"), "module probed { requires jdk.httpserver; }");
        List<String> arguments = new ArrayList<>(List.of(
                "--release", "17", "-proc:none", "-parameters", "-d", folder.toString(), descriptor.toString()));
        try (Stream<Path> sources = Files.list(Path.of("src/test/java/subjects/probed"))) {
            sources.forEach(source -> arguments.add(source.toString()));
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    static ProbedHost start(Path module, int jdk, boolean virtual, boolean javaagent, String... flags)
            throws IOException, InterruptedException {
        int port = Loopback.freePort();
        List<String> command = new ArrayList<>(
                List.of(Jdks.java(jdk).toString(), "-Xverify:all", "-Djdk.virtualThreadScheduler.parallelism=4"));
        command.addAll(List.of(flags));
        if (javaagent) {
            command.addAll(List.of("-javaagent:" + Build.AGENT_JAR, "-XX:+DisableAttachMechanism"));
        }
        command.addAll(List.of("-p", module.toString(), "-m", "probed/subjects.probed.Host", "" + port, "" + virtual));
        return new ProbedHost(
                Child.serve(command, port),
                port,
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());
    }

    Target attach() {
        return Attach.to(process.pid(), AgentSetup.of(Build.AGENT_JAR));
    }

    /** Sends a request that is not traced. */
    String get(String path) {
        return send(path, 0).join();
    }

    /** Sends all at once, numbered from 1, and returns their bodies. */
    List<String> getAll(List<String> paths) {
        List<CompletableFuture<String>> pending = IntStream.range(0, paths.size())
                .mapToObj(i -> send(paths.get(i), i + 1))
                .toList();
        return pending.stream().map(CompletableFuture::join).toList();
    }

    private CompletableFuture<String> send(String path, int number) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(Loopback.origin(port) + path))
                .header("Sonde-Request", Integer.toString(number))
                .timeout(Duration.ofMinutes(1))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).thenApply(response -> {
            assertThat(response.statusCode()).as(path + ": " + response.body()).isEqualTo(200);
            return response.body();
        });
    }
}
