package dev.sonde.system.harness;

import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A coordinator and a worker on loopback, with a Hive catalog named {@code hive} over local files. */
public final class Trino implements AutoCloseable {
    private final int port = Loopback.freePort();
    private final List<Child> nodes = new ArrayList<>();

    /** Returns while they are still starting. */
    public Trino(Path folder) throws IOException {
        String variable = System.getenv("SONDE_TRINO");
        Path home = variable == null
                ? Prerequisites.missing(
                        "No Trino was found. Run ./check --all with micromamba installed, or set SONDE_TRINO.")
                : Path.of(variable);
        Files.createSymbolicLink(
                Files.createDirectories(folder.resolve("plugin")).resolve("hive"), home.resolve("plugin/hive"));
        Files.writeString(
                Files.createDirectories(folder.resolve("catalog")).resolve("hive.properties"),
                "connector.name=hive\nhive.metastore=file\nhive.metastore.catalog.dir=file://"
                        + folder.resolve("metastore") + "\n");
        for (boolean coordinator : List.of(true, false)) {
            Path config = Files.write(
                    folder.resolve(coordinator + ".properties"),
                    List.of(
                            "coordinator=" + coordinator,
                            coordinator ? "node-scheduler.include-coordinator=false" : "",
                            "node.environment=test",
                            "node.id=" + (coordinator ? "coordinator" : "worker"),
                            "node.bind-ip=" + Loopback.HOST,
                            "node.internal-address=" + Loopback.HOST,
                            "http-server.http.port=" + (coordinator ? port : Loopback.freePort()),
                            "http-server.log.enabled=false",
                            "discovery.uri=" + Loopback.origin(port),
                            "plugin.dir=" + folder.resolve("plugin"),
                            "catalog.config-dir=" + folder.resolve("catalog"),
                            "task.concurrency=1"));
            nodes.add(Child.start(List.of(
                    Jdks.java(17).toString(),
                    "-Xmx2g",
                    "-XX:+UseSerialGC",
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:-BytecodeVerificationRemote",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:ReservedCodeCacheSize=256m",
                    "-Djdk.attach.allowAttachSelf=true",
                    "-Dconfig=" + config,
                    "-cp",
                    home.resolve("lib") + "/*",
                    "io.trino.server.TrinoServer")));
        }
    }

    public String jdbcUrl() throws InterruptedException {
        for (Child node : nodes) {
            node.awaitStderr(Pattern.compile("SERVER STARTED"));
        }
        return "jdbc:trino://" + Loopback.HOST + ":" + port + "/hive/sonde";
    }

    @Override
    public void close() {
        nodes.forEach(Child::close);
    }
}
