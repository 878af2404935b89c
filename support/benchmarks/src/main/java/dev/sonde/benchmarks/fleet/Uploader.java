package dev.sonde.benchmarks.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.io.Inputs;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.FleetWire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Sends uploads as an agent does. */
public final class Uploader {
    private Uploader() {}

    public static byte[] gzip(FleetWire.Upload upload) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            upload.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Sends one upload on a new connection, and returns the status. */
    public static int post(URI collector, byte[]... parts) throws IOException {
        try (Socket socket = new Socket(collector.getHost(), collector.getPort())) {
            socket.setSoTimeout(20_000);
            ByteArrayOutputStream request = new ByteArrayOutputStream();
            request.write(("POST /ingest HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: "
                            + Stream.of(parts).mapToInt(part -> part.length).sum() + "\r\n\r\n")
                    .getBytes(UTF_8));
            Stream.of(parts).forEach(request::writeBytes);
            request.writeTo(socket.getOutputStream());
            Matcher status = Pattern.compile("HTTP/1.1 (\\d+)")
                    .matcher(new String(socket.getInputStream().readAllBytes(), UTF_8));
            return status.lookingAt() ? Integer.parseInt(status.group(1)) : 0;
        }
    }

    /** Writes uploads straight into a store, from many threads, so that they share its calls to the disk. */
    static void store(Store store, int count, IntFunction<FleetWire.Upload> uploads) throws Exception {
        AtomicInteger next = new AtomicInteger();
        inParallel(16, () -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                store.append(uploads.apply(i));
            }
            return true;
        });
        store.flush();
    }

    static void inParallel(int threads, Callable<Boolean> work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Boolean> done : pool.invokeAll(Collections.nCopies(threads, work))) {
                done.get();
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** What agents have kept under {@code copyTo}, without the empty ones that announce an instance. */
    static List<FleetWire.Upload> read(Path copies) throws IOException {
        List<FleetWire.Upload> uploads = new ArrayList<>();
        try (Stream<Path> files = Files.list(copies)) {
            for (Path file : files.sorted().toList()) {
                try (InputStream in = Inputs.open(file)) {
                    uploads.add(FleetWire.Upload.parseFrom(in));
                }
            }
        }
        return uploads.stream().filter(upload -> upload.getGroupsCount() > 0).toList();
    }

    public static Collector quietCollector(Path data) throws IOException {
        return new Collector(
                StoreOptions.of(data),
                Access.local(0),
                (question, fleet, overview, levels) -> new byte[0],
                notice -> {},
                System.err::println);
    }
}
