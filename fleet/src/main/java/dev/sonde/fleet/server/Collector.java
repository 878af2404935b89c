package dev.sonde.fleet.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Resources;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.ingest.RefusedRequest;
import dev.sonde.fleet.query.QueryFailure;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A running collector. */
public final class Collector implements AutoCloseable {
    private static final int RETRY_SECONDS = 5;
    private static final int STOP_MILLIS = 5000;
    private static final int MAX_HEAD_BYTES = 64 << 10;
    private static final int FAULT = 500;
    private static final int GATEWAY_TIMEOUT = 504;

    private final Access access;
    private final Store store;
    private final CollectorMetrics metrics = new CollectorMetrics();
    private final Consumer<String> warnings;
    private final BackgroundJobs jobs;
    private final Javalin server;
    private volatile boolean diskFailing;

    /** @param notices gets a sentence for each regression that it finds unasked */
    public Collector(StoreOptions options, Access access, Pages pages, Consumer<String> notices, Consumer<String> warn)
            throws IOException {
        this.access = access;
        warnings = warn.andThen(any -> metrics.warnings.increment());
        store = new Store(options, warnings);
        jobs = new BackgroundJobs(warnings);
        ReleaseWatcher watcher = new ReleaseWatcher(store, notices);
        FolderHealth health;
        try {
            checkEngine();
            DetailLevels levels = new DetailLevels(store.folder().root(), options.clock());
            health = new FolderHealth(store, levels, warnings);
            health.check();
            server = Javalin.create(config -> {
                        listen(config);
                        route(config, levels, watcher, pages);
                    })
                    .start();
        } catch (JavalinException e) {
            store.close();
            throw new InputException(
                    "Cannot listen on " + access + " (" + rootOf(e).getMessage()
                            + "). Check the port, the address and any keystore.",
                    e);
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
        jobs.repeat("flush", Duration.ofMillis(200), store::flushIfDue);
        jobs.repeatWhileBusy("compaction", Duration.ofSeconds(2), store::compact);
        jobs.repeat("check of the folder", Duration.ofSeconds(2), health::check);
        jobs.repeat("comparison", Duration.ofSeconds(1), watcher::step);
    }

    private static Throwable rootOf(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null || failure instanceof IOException ? failure : rootOf(cause);
    }

    /** Uploads need no engine, so one that is away does not keep the collector from starting. */
    private void checkEngine() {
        try {
            store.engine().connect(List.of()).close();
        } catch (SQLException e) {
            warnings.accept("Queries will fail until Trino can be used (" + e.getMessage()
                    + "). Uploads are stored meanwhile.");
        }
    }

    private void listen(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.router.ignoreTrailingSlashes = false;
        config.http.prefer405over404 = true;
        config.jetty.modifyServer(jetty -> jetty.setStopTimeout(STOP_MILLIS));
        config.jetty.addConnector((jetty, http) -> {
            http.setRequestHeaderSize(MAX_HEAD_BYTES);
            SslContextFactory.Server tls = null;
            Path keystore = access.keystore();
            if (keystore != null) {
                tls = new SslContextFactory.Server();
                tls.setKeyStorePath(keystore.toAbsolutePath().toString());
                tls.setKeyStorePassword(access.keystorePassword());
                // Clients check the name; a probe of /ready may come by address.
                http.addCustomizer(new SecureRequestCustomizer(false));
            }
            ServerConnector connector = new ServerConnector(jetty, tls, new HttpConnectionFactory(http));
            connector.setHost(access.host());
            connector.setPort(access.port());
            connector.setAcceptQueueSize(1024);
            connector.setShutdownIdleTimeout(100);
            return connector;
        });
    }

    private void route(JavalinConfig config, DetailLevels levels, ReleaseWatcher watcher, Pages pages) {
        UploadRoutes uploadRoutes = new UploadRoutes(store, levels, warnings);
        QueryRoutes queryRoutes = new QueryRoutes(store, levels, watcher, pages);
        AccessFilter accessFilter = new AccessFilter(access);
        Map<String, Handler> gets = new HashMap<>(queryRoutes.routes());
        gets.put("/ready", request -> {
            if (uploadRoutes.isBehind() || !store.canWrite()) {
                throw new RefusedRequest(RefusedRequest.UNAVAILABLE, "The collector cannot store uploads at present.");
            }
            request.result("ready\n");
        });
        gets.put(
                "/metrics",
                request -> request.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(metrics.text(store, levels, watcher.verdicts()).getBytes(UTF_8)));
        gets.put(
                "/openapi.yaml",
                request -> request.contentType("application/yaml")
                        .result(Resources.text(Collector.class, "openapi.yaml")));
        gets.forEach(config.routes::get);
        config.routes.post("/ingest", request -> {
            uploadRoutes.ingest(request);
            diskFailing = false;
        });
        config.routes.post("/symbols", uploadRoutes::symbols);
        config.routes.put("/api/detail", queryRoutes::setDetail);
        config.routes.before(request -> {
            request.header("X-Content-Type-Options", "nosniff")
                    .header("Cache-Control", "no-store")
                    .header("Content-Security-Policy", "frame-ancestors 'none'");
            accessFilter.check(request);
        });
        config.routes.exception(Exception.class, this::refuse);
        config.requestLogger.http((request, millis) -> {
            String path = request.path();
            metrics.count(
                    gets.containsKey(path) || path.equals("/ingest") || path.equals("/symbols") ? path : "other",
                    request.statusCode(),
                    millis);
        });
    }

    private void refuse(Exception failure, Context request) {
        int status = FAULT;
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof RefusedRequest refusal) {
            status = refusal.status;
        } else if (failure instanceof InputException) {
            status = RefusedRequest.BAD;
        } else if (failure instanceof QueryFailure query) {
            status = query.overTime ? GATEWAY_TIMEOUT : RefusedRequest.UNAVAILABLE;
        } else if (failure instanceof IOException) {
            status = RefusedRequest.UNAVAILABLE;
            message =
                    "The collector cannot use its data folder or its temporary one. Its own output has the cause, such as a full disk.";
            if (!diskFailing) {
                diskFailing = true;
                warnings.accept("The data folder or the temporary one cannot be used (" + failure
                        + "). Check their free space and permissions. Agents keep their uploads and try again.");
            }
        } else {
            message = "Sonde has a fault (" + failure + "). Please report it.";
            warnings.accept(message + " It is at "
                    + Arrays.stream(failure.getStackTrace()).limit(3).toList() + ".");
        }
        if (status == RefusedRequest.BUSY || status == RefusedRequest.UNAVAILABLE) {
            request.header("Retry-After", Integer.toString(RETRY_SECONDS));
        } else if (status == AccessFilter.UNAUTHORIZED) {
            request.header("WWW-Authenticate", "Basic realm=\"Sonde\"");
        }
        request.status(status).contentType("text/plain; charset=utf-8").result((message + "\n").getBytes(UTF_8));
    }

    public URI url() {
        String host = access.host().contains(":") && !access.host().startsWith("[")
                ? "[" + access.host() + "]"
                : access.host();
        return URI.create((access.keystore() == null ? "http://" : "https://") + host + ":" + server.port());
    }

    /** Answers the requests that have begun, and turns the log into segments. */
    @Override
    public void close() throws IOException {
        try (store;
                jobs) {
            server.stop();
        } catch (JavalinException e) {
            warnings.accept("Some requests were still running after " + STOP_MILLIS / 1000 + " s, and were cut off.");
        }
    }
}
