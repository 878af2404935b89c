package dev.sonde.fleet.server;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.ingest.LabelCaps;
import dev.sonde.fleet.ingest.PyroscopeConverter;
import dev.sonde.fleet.ingest.RefusedRequest;
import dev.sonde.fleet.ingest.RequestBodies;
import dev.sonde.fleet.ingest.UploadParser;
import dev.sonde.fleet.store.Store;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The routes that store something. They answer only once it is on disk. */
final class UploadRoutes {
    private static final int AT_ONCE = 128;
    private static final int LARGE_AT_ONCE = 2;
    private static final long MAX_BACKLOG_BYTES = 512 << 20;

    private final Store store;
    private final DetailLevels levels;
    private final LabelCaps caps;
    private final Semaphore permits = new Semaphore(AT_ONCE);
    private final Semaphore largePermits = new Semaphore(LARGE_AT_ONCE);

    private interface Reader {
        void read(byte[] body, RequestBodies bodies) throws IOException;
    }

    UploadRoutes(Store store, DetailLevels levels, Consumer<String> warnings) {
        this.store = store;
        this.levels = levels;
        this.caps = new LabelCaps(store.options().clock(), warnings);
    }

    void ingest(Context request) throws IOException {
        Instant now = store.options().clock().instant();
        if (request.queryParam("name") != null) {
            PyroscopeConverter client = new PyroscopeConverter(request.queryParamMap().entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, values -> String.join(",", values.getValue()))));
            admit(
                    request,
                    (body, bodies) -> store.append(caps.apply(client.convert(
                            body, requireNonNullElse(request.contentType(), ""), bodies, request.ip(), now))));
            return;
        }
        admit(request, (body, bodies) -> {
            FleetWire.Upload upload = caps.apply(UploadParser.parse(bodies.unpack(body), now));
            FleetWire.Answer answer = levels.answer(upload);
            if (upload.getGroupsCount() > 0) {
                store.append(upload);
            }
            request.contentType(Protocol.UPLOAD_TYPE).result(answer.toByteArray());
        });
    }

    void symbols(Context request) throws IOException {
        admit(request, (body, bodies) -> store.append(UploadParser.parseTable(bodies.unpack(body))));
    }

    boolean isBehind() {
        return store.backlogBytes() > MAX_BACKLOG_BYTES;
    }

    private void admit(Context request, Reader reader) throws IOException {
        if (isBehind() || !permits.tryAcquire()) {
            throw new RefusedRequest(
                    RefusedRequest.BUSY,
                    "The collector has more uploads than it can store at present. Try again shortly.");
        }
        try (RequestBodies bodies = new RequestBodies(largePermits)) {
            reader.read(body(request, bodies), bodies);
        } finally {
            permits.release();
        }
    }

    /** A connection that breaks is no fault of the disk's. */
    private static byte[] body(Context request, RequestBodies bodies) {
        try {
            return bodies.read(request.req().getInputStream(), request.req().getContentLengthLong());
        } catch (IOException e) {
            throw new RefusedRequest(RefusedRequest.TIMEOUT, "The body did not arrive whole. Send it again.");
        }
    }
}
