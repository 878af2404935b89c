package dev.sonde.cli;

import dev.sonde.app.Secret;
import dev.sonde.app.fleet.ServeOperation;
import dev.sonde.common.InputException;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.store.StoreOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the collector that a fleet's agents report to, with its pages, until Ctrl-C.",
        footer = {"", "Example:", "  sonde serve --data profiles --retention 30d"})
final class ServeCommand implements Callable<Integer> {
    private enum EngineName {
        DUCKDB,
        TRINO
    }

    @Option(
            names = "--data",
            required = true,
            paramLabel = "DIR",
            description = "The data folder. Several collectors may share one.")
    private Path data;

    @Option(names = "--port", paramLabel = "N", description = "The port (default: 4141; 0 takes a free one).")
    private int port = 4141;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen (default: 127.0.0.1). Any other than loopback needs both tokens.")
    private String host = Access.LOOPBACK;

    @Option(
            names = "--ingest-token-file",
            paramLabel = "FILE",
            description = "The token that agents send (default: SONDE_INGEST_TOKEN).")
    private @Nullable Path ingestToken;

    @Option(
            names = "--read-token-file",
            paramLabel = "FILE",
            description = "The token for queries, pages and settings (default: SONDE_READ_TOKEN).")
    private @Nullable Path readToken;

    @Option(
            names = "--tls-keystore",
            paramLabel = "FILE",
            description = "Serve HTTPS with the key in this PKCS #12 file.")
    private @Nullable Path keystore;

    @Option(
            names = "--tls-password-file",
            paramLabel = "FILE",
            description = "The keystore's password (default: SONDE_TLS_PASSWORD).")
    private @Nullable Path keystorePassword;

    @Option(
            names = "--retention",
            paramLabel = "D",
            description = "Delete uploads once they are this old (default: keep all).")
    private @Nullable Duration retention;

    @Option(names = "--query-limit", paramLabel = "D", description = "End a query that takes longer (default: 1m).")
    private Duration queryLimit = StoreOptions.QUERY_LIMIT;

    @Option(
            names = "--memory-mb",
            paramLabel = "N",
            description = "What DuckDB may use, beside the Java heap (default: 1000).")
    private int memoryMegabytes = (int) (StoreOptions.MEMORY_BYTES / 1_000_000);

    @Option(names = "--engine", paramLabel = "duckdb|trino", description = "What runs the queries (default: duckdb).")
    private EngineName engine = EngineName.DUCKDB;

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "Trino with a Hive catalog and a schema: jdbc:trino://HOST:PORT/hive/sonde.")
    private @Nullable String jdbcUrl;

    @Option(
            names = "--trino-location",
            paramLabel = "URI",
            description = "The data folder as Trino sees it (default: file:// and its path here).")
    private @Nullable String trinoLocation;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if ((engine == EngineName.TRINO) != (jdbcUrl != null)) {
            throw new InputException("--engine trino and --jdbc-url go together. Give both or neither.");
        }
        Access access = new Access(
                host,
                port,
                Secret.read(ingestToken, "SONDE_INGEST_TOKEN"),
                Secret.read(readToken, "SONDE_READ_TOKEN"),
                keystore,
                Secret.read(keystorePassword, "SONDE_TLS_PASSWORD"));
        StoreOptions.Cluster cluster = jdbcUrl == null ? null : new StoreOptions.Cluster(jdbcUrl, trinoLocation);
        StoreOptions options =
                new StoreOptions(data, retention, queryLimit, 1_000_000L * memoryMegabytes, cluster, Clock.systemUTC());
        try (Interrupt interrupt = Interrupt.listen();
                Collector collector = ServeOperation.run(options, access, output)) {
            output.address(collector.url());
            output.step("Collecting until Ctrl-C. Start each JVM with -javaagent:$(sonde agent-path)=server="
                    + collector.url() + ",app=NAME,release=R");
            interrupt.await();
        }
        return ExitCode.DONE;
    }
}
