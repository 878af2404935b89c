package dev.sonde.benchmarks.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.fleet.server.CollectorClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A {@code sonde serve} in a heap of 1 GB. Closing kills it with SIGKILL. */
record ServeProcess(Process process, URI url) implements AutoCloseable {
    static ServeProcess start(Checkout checkout, Path data, int port, String... flags) throws IOException {
        List<String> command = checkout.sonde("serve", "--data", data, "--port", port);
        // A killed JVM leaves DuckDB's unpacked library behind.
        command.addAll(1, List.of("-Xmx1g", "-Djava.io.tmpdir=" + Files.createDirectories(data.resolveSibling("tmp"))));
        command.addAll(1, List.of(flags));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        data.resolveSibling("serve.log").toFile()))
                .start();
        String url = process.inputReader(UTF_8).readLine();
        if (url == null) {
            throw new IOException("The collector did not start. See serve.log beside " + data + ".");
        }
        return new ServeProcess(process, URI.create(url));
    }

    CollectorClient client() {
        return new CollectorClient(url.toString(), "", System.err::println);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
