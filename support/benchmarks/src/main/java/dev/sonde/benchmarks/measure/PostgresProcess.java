package dev.sonde.benchmarks.measure;

import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An empty PostgreSQL on loopback. It refuses to run as root, so root runs it as nobody. */
public class PostgresProcess implements AutoCloseable {
    private final int port = Loopback.freePort();
    private final Path programs;
    private final Path logs;
    private final Path data;
    private final ChildProcess server;

    /** @param programs the folder of {@code initdb} */
    public PostgresProcess(Path programs, Path logs) throws IOException, InterruptedException {
        this.programs = programs;
        this.logs = logs;
        data = Files.createTempDirectory("sonde-postgres");
        OrdinaryUser.give(data);
        run("initdb", "-D", data.toString(), "-U", "shop", "-A", "trust", "--no-sync");
        List<String> command = command("postgres", "-D", data.toString(), "-h", Loopback.HOST, "-k", "", "-F");
        // A benchmark runs many shops at once, each with a pool of ten connections.
        command.addAll(List.of("-p", Integer.toString(port), "-c", "lc_messages=C", "-c", "max_connections=500"));
        server = ChildProcess.start(command, logs.resolve("postgres.log"));
        server.awaitLog(Pattern.compile("ready to accept connections"));
    }

    public final String jdbcUrl() {
        return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres?user=shop";
    }

    public final void execute(String sql) throws IOException, InterruptedException {
        run("psql", "-X", "-h", Loopback.HOST, "-p", Integer.toString(port), "-U", "shop", "-d", "postgres", "-c", sql);
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        Timing.of(command(program, arguments), logs.resolve(program + ".log"));
    }

    private List<String> command(String program, String... arguments) {
        List<String> command = OrdinaryUser.in(Path.of("/"));
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public final void close() throws IOException, InterruptedException {
        try (server) {
            run("pg_ctl", "stop", "-D", data.toString(), "-m", "immediate");
        }
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
