package dev.sonde.agent.control;

import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.resources.AgentThreads;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.DefaultPlan;
import dev.sonde.wire.JvmFlags;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;

/** Records to a file without a tool: after a mark and the plan come the replies that a tool would have got, all gzipped. */
final class Journal {
    private static final long BATCH_SECONDS = 2;
    private static final long FLUSH_SECONDS = 5;

    private final Wire.Plan plan;
    private final Path wanted;
    private final WritableFolders places;
    private final long durationNanos;
    private final CountDownLatch hostExits = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);

    Journal(GivenOptions given) {
        if (given.text("file", "").isEmpty()) {
            throw given.bad("file", "a path, as in file=/data/run-%p.sonde");
        }
        wanted = Path.of(given.text("file", "")
                        .replace(
                                "%t",
                                Instant.now()
                                        .truncatedTo(ChronoUnit.SECONDS)
                                        .toString()
                                        .replace(":", ""))
                        .replace("%p", Long.toString(ProcessHandle.current().pid())))
                .toAbsolutePath();
        List<String> folders = new ArrayList<>(given.all("dir"));
        // The recording's own folder may be /dev, for a pipe.
        if (!Files.exists(wanted) || Files.isRegularFile(wanted)) {
            folders.add(wanted.resolve("..").normalize().toString());
        }
        places = Startup.placesOf(folders);
        durationNanos = given.has("duration") ? given.nanos("duration", 1000) : TimeUnit.HOURS.toNanos(1);
        long intervalNanos = given.has("interval") ? given.nanos("interval", 1) : TimeUnit.MILLISECONDS.toNanos(10);
        if (intervalNanos > TimeUnit.SECONDS.toNanos(1)) {
            throw given.bad("interval", "a duration from 1ms to 1s");
        }
        plan = DefaultPlan.sampling(intervalNanos)
                .addAllInclude(given.all("include"))
                .addAllUseCaseMethods(given.methods("useCase"))
                .setCountCalls(given.flag("count"))
                .build();
        given.refuseUnread();
    }

    void start(Instrumentation instrumentation) throws IOException {
        JournalFile file = JournalFile.claim(wanted);
        if (!Files.exists(wanted) || !Files.isSameFile(file.path(), wanted)) {
            System.err.println("sonde: " + wanted + " is taken, so the recording goes to " + file.path());
        }
        try {
            begin(file, instrumentation);
        } catch (IOException | RuntimeException | Error e) {
            file.giveBack();
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(AgentThreads.create("exit", this::flush));
    }

    private void begin(JournalFile file, Instrumentation instrumentation) throws IOException {
        OutputStream out = new GZIPOutputStream(file.open(), true);
        Measurement measurement = null;
        try {
            out.write(Protocol.JOURNAL.getBytes(StandardCharsets.US_ASCII));
            plan.writeDelimitedTo(out);
            out.flush();
            Wire.Started.Builder started = Wire.Started.newBuilder();
            Measurement running = Measurement.start(plan, instrumentation, places, started);
            measurement = running;
            AgentThreads.create("journal", () -> write(running, started.build(), file, out))
                    .start();
        } catch (IOException | RuntimeException | Error e) {
            try (out) {
                if (measurement != null) {
                    measurement.close();
                }
            }
            throw e;
        }
    }

    private void write(Measurement measurement, Wire.Started started, JournalFile file, OutputStream out) {
        long deadline = System.nanoTime() + durationNanos;
        try (out) {
            try {
                Wire.Reply.newBuilder().setStarted(started).build().writeDelimitedTo(out);
                for (boolean first = true, last = false; !last; first = false) {
                    long wait = Math.min(TimeUnit.SECONDS.toNanos(BATCH_SECONDS), deadline - System.nanoTime());
                    boolean exits = measurement.awaitExit(hostExits, wait);
                    last = exits || System.nanoTime() - deadline >= 0;
                    file.requireRoom();
                    Measurement.Collected collected = measurement.collect(exits, last);
                    collected.batch().setLast(last);
                    if (first) {
                        collected.batch().setHost(withoutSecrets(measurement.host().toBuilder()));
                    }
                    collected.writeTo(out);
                    out.flush();
                }
            } finally {
                if (hostExits.getCount() > 0) {
                    measurement.close();
                }
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            System.err.println("sonde: the recording to " + file.path() + " has ended early: " + reason(e));
        } finally {
            ended.countDown();
        }
    }

    /** The JVM throws one and the same OutOfMemoryError again and again, which try-with-resources then wraps. */
    private static String reason(Throwable failure) {
        if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            return "the JVM is out of memory";
        }
        return failure instanceof IOException ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    private static Wire.Host.Builder withoutSecrets(Wire.Host.Builder host) {
        List<String> masked = JvmFlags.masked(host.getFlagsList());
        return host.clearFlags().addAllFlags(masked);
    }

    private void flush() {
        hostExits.countDown();
        try {
            ended.await(FLUSH_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            // The host must not be held up.
        }
    }
}
