package dev.sonde.benchmarks.fleet;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.Warehouse;
import dev.sonde.fleet.server.Collector;
import dev.sonde.wire.FleetWire;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs H2's TCP server in a JVM of its own, and sends it the warehouse's transactions, the same ones each time. */
final class H2Server {
    static final List<String> USE_CASES =
            List.of("org.h2.command.Command.executeQuery", "org.h2.command.Command.executeUpdate");
    private static final String PASSWORD = "benchmark";

    private H2Server() {}

    static String agent(Checkout checkout, URI collector, String more) {
        return "-javaagent:" + checkout.agentJar() + "=server=" + collector + ",app=h2,release=1,useCase="
                + String.join(",useCase=", USE_CASES) + more;
    }

    /** @param wrap makes the whole command from the server's own */
    static void run(UnaryOperator<List<String>> wrap, int transactions, Path log) throws Exception {
        int port = Loopback.freePort();
        String address = "tcp://" + Loopback.HOST + ":" + port;
        List<String> command = wrap.apply(Checkout.java(
                "-Xmx512m",
                "-Dh2.bindAddress=" + Loopback.HOST,
                "-cp",
                Checkout.home(org.h2.tools.Server.class),
                "org.h2.tools.Server",
                "-tcp",
                "-tcpPort",
                port,
                "-tcpPassword",
                PASSWORD,
                "-ifNotExists"));
        try (ChildProcess server = ChildProcess.start(command, log)) {
            server.awaitLog(Pattern.compile("server running"));
            try (Connection database = DriverManager.getConnection("jdbc:h2:" + address + "/mem:warehouse")) {
                Warehouse warehouse = new Warehouse(database);
                for (int i = 0; i < transactions; i++) {
                    warehouse.transaction();
                }
            }
            org.h2.tools.Server.shutdownTcpServer(address, PASSWORD, true, false);
            server.awaitExit();
        }
    }

    static UnaryOperator<List<String>> with(String flag) {
        return command -> Stream.of(command.subList(0, 1), List.of(flag), command.subList(1, command.size()))
                .flatMap(List::stream)
                .toList();
    }

    /** Twelve runs of one release under the agent, as their uploads. They are kept for the next call. */
    static List<FleetWire.Upload> sampledRuns(Checkout checkout) throws Exception {
        Path folder = checkout.cache("fleet");
        Path copies = folder.resolve("runs");
        if (!Files.exists(copies)) {
            Path partial = Files.createTempDirectory(folder, "runs");
            try (Collector collector = Uploader.quietCollector(partial.resolve("data"))) {
                for (int run = 0; run < 12; run++) {
                    run(
                            with(agent(checkout, collector.url(), ",interval=2ms,copyTo=" + partial.resolve("copies"))),
                            15_000,
                            folder.resolve("server.log"));
                }
            }
            Files.move(partial.resolve("copies"), copies);
        }
        return Uploader.read(copies);
    }
}
