package dev.sonde.benchmarks.measure;

import dev.sonde.fleet.server.CollectorClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A {@code sonde serve} in a heap of 1 GB. Closing kills it with SIGKILL. */
public record ServeProcess(ChildProcess process, URI url) implements AutoCloseable {
    private static final Pattern PRINTED_URL = Pattern.compile("(?m)^(http://\\S+)\n");

    public static ServeProcess start(Checkout checkout, Path data, int port, String... flags)
            throws IOException, InterruptedException {
        List<String> command = checkout.sonde("serve", "--data", data, "--port", port);
        // A killed JVM leaves DuckDB's unpacked library behind.
        command.addAll(1, List.of("-Xmx1g", "-Djava.io.tmpdir=" + Files.createDirectories(data.resolveSibling("tmp"))));
        command.addAll(1, List.of(flags));
        ChildProcess process = ChildProcess.start(command, Files.createTempFile(data.getParent(), "serve", ".log"));
        return new ServeProcess(
                process, URI.create(process.awaitLog(PRINTED_URL).group(1)));
    }

    public CollectorClient client() {
        return new CollectorClient(url.toString(), "", System.err::println);
    }

    @Override
    public void close() {
        process.close();
    }
}
