package dev.sonde.agent.fleet;

import com.google.protobuf.ByteString;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.SecretFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Sends uploads in order from a bounded spool, on a thread of its own, and tries again with back-off. */
final class UploadSender implements Runnable {
    /** Twice what the 200 settings that an application may have can take. */
    private static final int MAX_ANSWER_BYTES = 128 << 10;

    /** A byte string, its array's header and its place in the queue. */
    private static final int BODY_BYTES = 48;

    private static final int TIMEOUT_MILLIS = 20_000;
    private static final long MAX_REST_MILLIS = 300_000;
    private static final long EXIT_MILLIS = 3000;

    /** Uploads that were given up. */
    final AtomicLong dropped = new AtomicLong();

    /** The latest answer, until it is taken. */
    final AtomicReference<FleetWire.@Nullable Answer> answer = new AtomicReference<>();

    private final FleetOptions options;
    private final BooleanSupplier allowed;
    private final Deque<ByteString> spool = new ArrayDeque<>();
    private final Set<String> warnedCauses = ConcurrentHashMap.newKeySet();
    private final HeapBudget budget;
    private final @Nullable Copies copies;

    /** An upload that is alone in the spool, and larger than the budget had room for. */
    private @Nullable ByteString overBudget;

    private long restUntilNanos = System.nanoTime();
    private int failures;
    private boolean sending;
    private boolean slow;
    private long sendingSinceNanos;

    UploadSender(FleetOptions options, BooleanSupplier allowed, HeapBudget budget) {
        Path copyTo = options.copyTo();
        this.copies = copyTo == null ? null : new Copies(copyTo);
        this.budget = budget;
        this.options = options;
        this.allowed = allowed;
    }

    void offer(FleetWire.Upload upload) throws IOException {
        ByteString.Output bytes = ByteString.newOutput();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            upload.writeTo(zipped);
        }
        ByteString body = bytes.toByteString();
        synchronized (this) {
            while (!budget.reserve(BODY_BYTES + body.size())) {
                if (spool.isEmpty()) {
                    // It is kept all the same, since it is far smaller than the pending upload that it has just
                    // replaced.
                    overBudget = body;
                    break;
                }
                release(spool.remove());
                dropped.incrementAndGet();
            }
            spool.add(body);
            notifyAll();
        }
        if (copies != null) {
            try {
                copies.add("%x-%d.upload".formatted(upload.getInstance(), upload.getSequence()), body.toByteArray());
            } catch (IOException e) {
                warnOnce("gets its uploads, but " + options.copyTo() + " cannot take their copies");
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // It is that very upload.
    private void release(ByteString body) {
        if (body == overBudget) {
            overBudget = null;
        } else {
            budget.release(BODY_BYTES + body.size());
        }
    }

    synchronized void forget() {
        while (!spool.isEmpty()) {
            release(spool.remove());
        }
        notifyAll();
    }

    /** Tries once more. It does not wait for a collector that is known to be slow. */
    synchronized void flush() throws InterruptedException {
        long start = System.nanoTime();
        int known = failures;
        restUntilNanos = start;
        notifyAll();
        boolean stuck = slow || (sending && millisSince(sendingSinceNanos) > EXIT_MILLIS);
        while (!stuck && !spool.isEmpty() && failures <= known && millisSince(start) < EXIT_MILLIS) {
            wait(Math.max(1, EXIT_MILLIS - millisSince(start)));
        }
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }

    @Override
    public void run() {
        while (true) {
            try {
                ByteString body = next();
                finish(body, allowed.getAsBoolean() ? send(body) : 0);
            } catch (Throwable byTheHost) {
                // A host that interrupts all threads, or runs out of heap or file descriptors, does not mean this one
                // to end.
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        }
    }

    private synchronized ByteString next() throws InterruptedException {
        while (spool.isEmpty() || millisSince(restUntilNanos) < 0) {
            wait(spool.isEmpty() ? 0 : Math.max(1, -millisSince(restUntilNanos)));
        }
        sending = true;
        sendingSinceNanos = System.nanoTime();
        return spool.element();
    }

    /** {@code restMillis} is the least wait before the body is sent again, or 0 if it need not be. */
    private synchronized void finish(ByteString body, long restMillis) {
        sending = false;
        slow = millisSince(sendingSinceNanos) > EXIT_MILLIS;
        if (restMillis == 0) {
            failures = 0;
            if (spool.remove(body)) {
                release(body);
            }
        } else {
            double backOff = Math.min(MAX_REST_MILLIS, Math.scalb(1000.0, failures++))
                    * ThreadLocalRandom.current().nextDouble(0.5, 1);
            restUntilNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Math.max(restMillis, (long) backOff));
        }
        notifyAll();
    }

    private long send(ByteString body) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) options.ingest().toURL().openConnection(Proxy.NO_PROXY);
            try {
                return exchange(connection, body);
            } finally {
                connection.disconnect();
            }
        } catch (IOException | RuntimeException e) {
            warnOnce("cannot be reached (" + e.getClass().getSimpleName() + ")");
            return 1;
        }
    }

    private long exchange(HttpURLConnection connection, ByteString body) throws IOException {
        Path tokenFile = options.tokenFile();
        // Read each time, so that a token can be rotated.
        String token = tokenFile == null ? options.token() : SecretFiles.read(tokenFile);
        if (!token.isEmpty()) {
            connection.setRequestProperty("Authorization", "Bearer " + token);
        }
        connection.setRequestProperty("Content-Type", Protocol.UPLOAD_TYPE);
        connection.setRequestProperty("Connection", "close");
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setFixedLengthStreamingMode(body.size());
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            body.writeTo(out);
        }
        int status = connection.getResponseCode();
        if (status == HttpURLConnection.HTTP_OK) {
            answer.set(FleetWire.Answer.parseFrom(connection.getInputStream().readNBytes(MAX_ANSWER_BYTES)));
            return 0;
        }
        warnOnce("answers " + status + (status == HttpURLConnection.HTTP_UNAUTHORIZED ? "; check the token" : ""));
        if (status == HttpURLConnection.HTTP_BAD_REQUEST || status == HttpURLConnection.HTTP_ENTITY_TOO_LARGE) {
            dropped.incrementAndGet();
            return 0;
        }
        return Math.max(1, Math.min(MAX_REST_MILLIS, 1000L * connection.getHeaderFieldInt("Retry-After", 0)));
    }

    /** Prints each cause once, since an agent that fails silently would be taken to work. */
    private void warnOnce(String cause) {
        if (warnedCauses.add(cause)) {
            System.err.println(
                    "sonde: the collector at " + options.ingest() + " " + cause + ". The application is not affected.");
        }
    }
}
