package dev.sonde.examples;

import dev.sonde.common.io.OwnFiles;
import dev.sonde.examples.MavenJars.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A WireMock server that mocks a shop, and a file of requests to it.
 *
 * @param requests the {@code .http} file
 * @param port where the server will listen, on loopback
 * @param serverCommand the command that starts the server
 */
public record SearchDemo(Path requests, int port, List<String> serverCommand) {
    public static final Artifact WIREMOCK = new Artifact("org.wiremock", "wiremock-standalone", "3.8.0");

    private static final List<Integer> PARTS = List.of(3, 4, 4, 4);

    /** Writes the stubs and the requests into {@code folder}. */
    public static SearchDemo write(Path folder, Path wireMockJar, int port) throws IOException {
        return write(folder, wireMockJar, port, PARTS);
    }

    /** The same in a folder that may hold the user's files too. */
    public static SearchDemo write(OwnFiles folder, Path wireMockJar, int port) throws IOException {
        return write(folder, wireMockJar, port, PARTS);
    }

    /**
     * The same with another bill of materials.
     *
     * @param partsPerLevel from the top level down; the slow requests' cost grows with the square of their product
     */
    public static SearchDemo write(Path folder, Path wireMockJar, int port, List<Integer> partsPerLevel)
            throws IOException {
        return write(new OwnFiles(folder, List.of(), warning -> {}), wireMockJar, port, partsPerLevel);
    }

    private static SearchDemo write(OwnFiles folder, Path wireMockJar, int port, List<Integer> partsPerLevel)
            throws IOException {
        OrdersApi api = new OrdersApi(partsPerLevel);
        Path root = folder.choose("wiremock");
        Path mappings = Files.createDirectories(root.resolve("mappings"));
        Files.writeString(mappings.resolve("orders.json"), api.stubs().toPrettyString());
        Path requests = api.requests(Loopback.origin(port)).write(folder.choose("demo-requests.http"));
        folder.note(root);
        folder.note(requests);
        List<String> command = new ArrayList<>(List.of("java", "-jar", wireMockJar.toString()));
        command.addAll(List.of("--bind-address", Loopback.HOST, "--port", Integer.toString(port)));
        command.addAll(List.of("--disable-banner", "--proxy-pass-through", "false"));
        command.addAll(List.of("--max-request-journal-entries", "100", "--root-dir", root.toString()));
        return new SearchDemo(requests, port, List.copyOf(command));
    }

    /** The arguments of the {@code sonde} command that searches this server and saves its results in {@code out}. */
    public List<String> arguments(Path out, List<String> flags) {
        List<String> arguments = new ArrayList<>(List.of("search", "--requests", requests.toString()));
        arguments.addAll(List.of("--url", Loopback.origin(port).toString(), "--out", out.toString(), "--allow-writes"));
        arguments.addAll(flags);
        arguments.add("--");
        arguments.addAll(serverCommand);
        return List.copyOf(arguments);
    }
}
