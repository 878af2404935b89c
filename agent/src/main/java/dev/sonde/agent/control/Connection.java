package dev.sonde.agent.control;

import dev.sonde.agent.resources.ThreadRoom;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.KernelView;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers one tool's commands. However the connection ends, the measurement ends with it. */
final class Connection {
    /** There is one sampler and one set of probes in a JVM. */
    private static final Semaphore ONE_TOOL = new Semaphore(1);

    private static final long FLUSH_SECONDS = 5;

    private final SocketChannel channel;
    private final Instrumentation instrumentation;
    private final WritableFolders places;
    private final Runnable onStarted;
    private @Nullable Measurement measurement;
    private boolean readFromOutside;

    private final CountDownLatch hostExits = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean wantsLastBatch;
    private volatile boolean flushAtExit;

    /** Keeps all tools away for good. Returns false if something measures already. */
    static boolean reserve() {
        return ONE_TOOL.tryAcquire();
    }

    /** {@code onStarted} runs when a plan is in place, or the tool has gone without one. */
    Connection(SocketChannel channel, Instrumentation instrumentation, WritableFolders places, Runnable onStarted) {
        this.onStarted = onStarted;
        this.channel = channel;
        this.instrumentation = instrumentation;
        this.places = places;
    }

    void serve(boolean admitted) {
        try (channel) {
            UnsafeStandIn.define(instrumentation);
            OutputStream out = Channels.newOutputStream(channel);
            Wire.Hello.Builder hello = Wire.Hello.newBuilder().setProtocol(Protocol.VERSION);
            if (!admitted) {
                hello.setWrongToken(true).build().writeDelimitedTo(out);
                return;
            }
            // The last tool may have gone while its probes are still being removed.
            if (!ONE_TOOL.tryAcquire(2, TimeUnit.SECONDS)) {
                hello.setRefusal("another Sonde command is measuring this JVM, or it reports to a collector or a file")
                        .build()
                        .writeDelimitedTo(out);
                return;
            }
            try {
                KernelView.describe(hello).build().writeDelimitedTo(out);
                answerAll(Channels.newInputStream(channel), out);
            } finally {
                finish();
            }
        } catch (IOException | InterruptedException | ReflectiveOperationException gone) {
            // The tool has gone, and there is nobody else to tell.
        } finally {
            onStarted.run();
            ended.countDown();
        }
    }

    private void finish() throws IOException {
        try {
            if (hostExits.getCount() > 0) {
                stop();
            }
        } finally {
            ONE_TOOL.release();
        }
    }

    private void answerAll(InputStream in, OutputStream out) throws IOException {
        for (Wire.Command command = Wire.Command.parseDelimitedFrom(in);
                command != null;
                command = Wire.Command.parseDelimitedFrom(in)) {
            Wire.Reply.Builder reply = Wire.Reply.newBuilder();
            Measurement.Collected collected = null;
            try {
                if (measurement != null && command.hasCollect()) {
                    collected = collect(measurement, command.getCollect());
                } else {
                    answer(command, reply);
                }
            } catch (Throwable e) {
                reply.clear().setError(e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString());
            }
            if (collected == null) {
                reply.build().writeDelimitedTo(out);
            } else {
                collected.writeTo(out);
            }
            onStarted.run();
            // A tool that reads the process's files closes the connection once it has read them for the last time.
            if (collected != null && collected.batch().getLast() && !readFromOutside) {
                return;
            }
        }
    }

    private Measurement.Collected collect(Measurement from, Wire.Collect collect)
            throws IOException, InterruptedException {
        boolean exits = from.awaitExit(hostExits, TimeUnit.MILLISECONDS.toNanos(collect.getWaitMillis()));
        Measurement.Collected collected = from.collect(exits, collect.getLast());
        if (collect.getDescribeHost()) {
            collected.batch().setHost(from.host());
        }
        return collected;
    }

    private void answer(Wire.Command command, Wire.Reply.Builder reply) throws Exception {
        if (command.hasStop()) {
            stop();
        } else if (command.hasStart() && command.getStart().getProtocol() < Protocol.VERSION) {
            reply.setError(
                    "it is newer than this tool, which could not read its measurements; use the Sonde that it came with");
        } else if (measurement == null && command.hasStart()) {
            ThreadRoom.require();
            Bridge.install(instrumentation);
            readFromOutside = command.getStart().getOutsideMetricsCount() > 0;
            Wire.Started.Builder started = Wire.Started.newBuilder();
            measurement = Measurement.start(command.getStart(), instrumentation, places, started);
            wantsLastBatch = command.getStart().getFlushAtExit();
            flushAtExit = wantsLastBatch && measurement.hasBegun();
            reply.setStarted(started);
        } else if (measurement != null && !measurement.hasBegun() && command.hasWeave()) {
            reply.setWeaving(measurement.weave());
        } else if (measurement != null && !measurement.hasBegun() && command.hasBegin()) {
            reply.setStarted(measurement.begin());
            flushAtExit = wantsLastBatch;
        } else if (measurement != null && command.hasRecompile()) {
            measurement.recompile(Set.copyOf(command.getRecompile().getNamesList()));
        } else if (measurement != null && command.hasDescribe()) {
            reply.setBatch(measurement.describe(Set.copyOf(command.getDescribe().getNamesList())));
        } else if (measurement != null && command.hasCheckConsent()) {
            reply.setConsentHolds(measurement.consentStillHolds());
        } else if (measurement != null && command.hasFindMonitors()) {
            reply.addAllMonitorLines(measurement.monitorLines(
                    Set.copyOf(command.getFindMonitors().getNamesList())));
        } else if (measurement != null && command.hasPhase()) {
            // Changing the code of a JVM that is ending would only delay it.
            reply.setNoEventCause(hostExits.getCount() == 0 ? "" : measurement.enter(command.getPhase()));
        } else if (measurement != null && command.hasMark()) {
            reply.setWindow(
                    measurement.tracker().mark(Set.copyOf(command.getMark().getIgnoreThreadsList())));
        } else if (measurement != null && command.hasDump()) {
            reply.addAllThreads(measurement.tracker().stacks(command.getDump().getRequest()));
        } else {
            reply.setError("the command " + command.getKindCase() + " is unknown or out of turn");
        }
    }

    private void stop() throws IOException {
        Measurement running = measurement;
        measurement = null;
        flushAtExit = false;
        if (running != null) {
            running.close();
        }
    }

    /**
     * Returns as soon as the last batch is sent, since removing probes from a JVM that is ending would only delay it.
     */
    void hostExits() {
        hostExits.countDown();
        try (channel) {
            if (flushAtExit) {
                ended.await(FLUSH_SECONDS, TimeUnit.SECONDS);
            }
        } catch (IOException | InterruptedException e) {
            // Nothing more can be done to close it.
        }
    }
}
