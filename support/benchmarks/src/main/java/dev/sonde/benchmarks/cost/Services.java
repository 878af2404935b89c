package dev.sonde.benchmarks.cost;

import com.sun.net.httpserver.HttpServer;
import dev.sonde.benchmarks.measure.PostgresProcess;
import dev.sonde.benchmarks.measure.ServeProcess;
import dev.sonde.common.InputException;
import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The servers that a part's hosts talk to. Each starts when it is first asked for, and is empty then. */
final class Services implements AutoCloseable {
    private final CostSetup setup;
    private final Path folder;
    private final Map<Mode, ServeProcess> collectors = new HashMap<>();
    private final Map<String, Long> pyroscopeBytes = new ConcurrentHashMap<>();
    private @Nullable PostgresProcess database;
    private @Nullable HttpServer pyroscope;

    Services(CostSetup setup, Path folder) {
        this.setup = setup;
        this.folder = folder;
    }

    /** Each mode has a collector of its own, so that the collector's cost is that mode's. */
    synchronized ServeProcess collector(Mode mode) throws IOException, InterruptedException {
        ServeProcess collector = collectors.get(mode);
        if (collector == null) {
            Path data = Files.createDirectories(folder.resolve("collector-" + mode.name()));
            collector = ServeProcess.start(setup.sonde(mode), data.resolve("data"), 0);
            collectors.put(mode, collector);
        }
        return collector;
    }

    /** All shops share one database, which their requests only read. */
    synchronized String shopDatabaseUrl() throws IOException, InterruptedException {
        if (database == null) {
            String programs = System.getenv("SONDE_POSTGRES");
            if (programs == null) {
                throw new InputException("The shop needs PostgreSQL. Set SONDE_POSTGRES to the folder of its initdb.");
            }
            database = new PostgresProcess(Path.of(programs), folder);
            Path scripts = setup.checkout().root().resolve("support/shop/src/main/resources");
            for (String script : List.of("schema.sql", "data.sql", "suppliers.sql")) {
                database.execute(Files.readString(scripts.resolve(script)));
            }
        }
        return database.jdbcUrl();
    }

    /** Stands in for Pyroscope's server, and only counts what one instance uploads. */
    synchronized URI pyroscopeUrl(String instance) throws IOException {
        if (pyroscope == null) {
            pyroscope = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            pyroscope.start();
        }
        pyroscope.createContext("/" + instance + "/", exchange -> {
            try (exchange) {
                long bytes = exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
                pyroscopeBytes.merge(instance, bytes, Long::sum);
                exchange.sendResponseHeaders(200, -1);
            }
        });
        return URI.create(Loopback.origin(pyroscope.getAddress().getPort()) + "/" + instance);
    }

    long pyroscopeBytes(String instance) {
        return pyroscopeBytes.getOrDefault(instance, 0L);
    }

    @Override
    public synchronized void close() throws IOException, InterruptedException {
        collectors.values().forEach(ServeProcess::close);
        if (pyroscope != null) {
            pyroscope.stop(0);
        }
        if (database != null) {
            database.close();
        }
    }
}
