package dev.sonde.fleet.ingest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one request's body within the limits of size. Most are small, and many of those may be in memory at once. A
 * large one first waits for one of a few permits.
 */
public final class RequestBodies implements AutoCloseable {
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_UNPACKED_BYTES = 64 << 20;
    private static final int SMALL_BYTES = 256 << 10;
    private static final int WAIT_SECONDS = 5;

    private final Semaphore permits;
    private boolean hasPermit;

    public RequestBodies(Semaphore permits) {
        this.permits = permits;
    }

    /** Takes the length that the request states, or -1. */
    public byte[] read(InputStream in, long declared) throws IOException {
        byte[] body = declared > MAX_BYTES ? null : atMost(in, MAX_BYTES);
        if (body == null) {
            throw RefusedRequest.tooLarge("The body is larger than the limit of 16 MiB. Upload more often.");
        }
        return body;
    }

    /** The content, gunzipped if it is gzip. */
    public byte[] unpack(byte[] body) {
        if (!isGzip(body)) {
            return body;
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body), 1 << 13)) {
            byte[] content = atMost(in, MAX_UNPACKED_BYTES);
            // Readers of profiles would unpack an inner layer without a limit.
            if (content == null || isGzip(content)) {
                throw RefusedRequest.tooLarge(
                        "The body unpacks to more than the limit of 64 MiB, or is gzipped twice. Upload more often.");
            }
            return content;
        } catch (IOException e) {
            throw RefusedRequest.bad("The body is damaged gzip (" + e.getMessage() + "). Send it again, whole.");
        }
    }

    private static boolean isGzip(byte[] body) {
        return body.length >= 2 && ((body[0] & 0xFF) | (body[1] & 0xFF) << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
    }

    private byte @Nullable [] atMost(InputStream in, int limit) throws IOException {
        byte[] head = in.readNBytes(SMALL_BYTES);
        if (head.length < SMALL_BYTES) {
            return head;
        }
        takePermit();
        byte[] rest = in.readNBytes(limit - SMALL_BYTES);
        return in.read() >= 0
                ? null
                : ByteBuffer.allocate(head.length + rest.length)
                        .put(head)
                        .put(rest)
                        .array();
    }

    private void takePermit() {
        try {
            hasPermit = hasPermit || permits.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!hasPermit) {
            throw new RefusedRequest(
                    RefusedRequest.BUSY, "The collector is busy with other large uploads. Try again shortly.");
        }
    }

    @Override
    public void close() {
        if (hasPermit) {
            hasPermit = false;
            permits.release();
        }
    }
}
