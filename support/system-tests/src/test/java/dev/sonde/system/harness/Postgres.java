package dev.sonde.system.harness;

import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An empty PostgreSQL on loopback. It refuses to run as root, so root runs it as nobody. */
public final class Postgres implements AutoCloseable {

    private final int port = Loopback.freePort();

    private final Path programs;
    private final Path data;
    private final Child server;

    public Postgres() throws IOException, InterruptedException {
        String variable = System.getenv("SONDE_POSTGRES");
        programs = variable == null
                ? Prerequisites.missing("No PostgreSQL was found. Run ./check --all, or set SONDE_POSTGRES.")
                : Path.of(variable);
        data = Files.createTempDirectory("sonde-postgres");
        OrdinaryUser.give(data);
        run("initdb", "-D", data.toString(), "-U", "shop", "-A", "trust", "--no-sync");
        server = Child.start(command(
                "postgres",
                "-D",
                data.toString(),
                "-h",
                Loopback.HOST,
                "-p",
                Integer.toString(port),
                "-k",
                "",
                "-F",
                "-c",
                "lc_messages=C"));
        server.awaitStderr(Pattern.compile("ready to accept connections"));
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres?user=shop";
    }

    public void execute(String sql) throws IOException, InterruptedException {
        run("psql", "-X", "-h", Loopback.HOST, "-p", Integer.toString(port), "-U", "shop", "-d", "postgres", "-c", sql);
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        try (Child child = Child.start(command(program, arguments))) {
            child.finish().expectExit(0);
        }
    }

    private List<String> command(String program, String... arguments) {
        List<String> command = OrdinaryUser.in(Path.of("/"));
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public void close() throws IOException, InterruptedException {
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
