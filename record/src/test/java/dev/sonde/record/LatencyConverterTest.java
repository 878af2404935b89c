package dev.sonde.record;

import static dev.sonde.record.MadeBatches.MS;
import static dev.sonde.record.MadeBatches.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.summary.Breakdown;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LatencyConverterTest {
    private static final String ROUTE = "GET /a";
    private static final String LOOP = "io.grpc.netty.shaded.io.netty.channel.epoll.EpollEventLoop.run";
    private static final String SLEEP = "java.lang.Thread.sleep";

    private final MadeBatches made = new MadeBatches();

    private List<TimeSplit> time() throws IOException {
        made.next();
        Breakdown breakdown = new Breakdown();
        breakdown.finish(made.read(breakdown));
        return breakdown.time();
    }

    /** Latencies are stored to two digits. */
    private static void assertParts(TimeSplit split, Map<String, Integer> millis) {
        assertThat(split.millis()).containsKeys(millis.keySet().toArray(String[]::new));
        split.millis()
                .forEach((part, actual) -> assertThat(actual)
                        .as(part)
                        .isCloseTo(millis.getOrDefault(part, 0), within(0.01 * split.meanMillis())));
    }

    @Test
    void theWaitForAProcessorGoesToTheRequestsThatCouldHaveRun() throws IOException {
        long busy = made.answered(ROUTE, 1, 100);
        made.span("http-1", busy, 0, 0, 100);
        made.runs("http-1", busy, 0, 10, WORK);
        made.runs("http-1", busy, 0, 10, WORK, "org.h2.jdbc.Statement.execute");
        made.calls(busy, Event.SQL, 1, 50);
        long asleep = made.answered("GET /asleep", 1, 90);
        made.span("http-1", asleep, 0, 100, 190);
        made.waits("http-1", asleep, 0, 90, WORK, SLEEP);
        made.starves("http-1", 0, 200, 80);
        made.starves("compiler", 0, 200, 150);

        List<TimeSplit> time = time();

        assertParts(time.get(0), Map.of("cpu", 10, "database", 10, "runqueue", 80));
        assertThat(time.get(0).runqueueInStatementsMillis()).isCloseTo(40, within(1.0));
        assertParts(time.get(1), Map.of("waiting", 90));
    }

    @Test
    void aSpanAndATickMayReachIntoTheNextBatch() throws IOException {
        long owner = made.answered(ROUTE, 1, 200);
        made.span("http-1", owner, 0, 900, 1000);
        made.runs("http-1", owner, 0, 50, WORK);
        made.next();
        made.useCase(ROUTE);
        made.span("http-1", owner, 0, -100, 50);
        made.starves("http-1", -100, 100, 100);

        assertParts(time().get(0), Map.of("cpu", 50, "runqueue", 100, "threadless", 50));
    }

    @Test
    void onlyTheWaitsOfCodeThatALoopCallsBlockIt() throws IOException {
        long owner = made.answered(ROUTE, 1, 100);
        made.span("loop-1", owner, 0, 0, 100);
        made.waits("loop-1", owner, 0, 40, LOOP, WORK, SLEEP);
        made.waits("loop-1", owner, 0, 30, "org.xnio.nio.WorkerThread.run", WORK, "org.postgresql.Query.execute");
        made.calls(owner, Event.SQL, 1, 30);
        made.waits(
                "loop-1",
                owner,
                0,
                10,
                LOOP,
                WORK,
                "io.netty.channel.NioSocketChannel.doWrite",
                "sun.nio.ch.IOUtil.write");
        made.runs("loop-1", owner, 0, 20, LOOP, WORK);

        assertParts(time().get(0), Map.of("blockedLoop", 70, "io", 10, "cpu", 20));
    }

    @Test
    void timeOnNoThreadIsInCallsAsFarAsTheyGo() throws IOException {
        long owner = made.answered(ROUTE, 1, 200);
        made.span("loop-1", owner, 0, 0, 10);
        made.runs("loop-1", owner, 0, 10, WORK);
        made.calls(owner, Event.HTTP, 1, 100);
        made.calls(owner, Event.SQL, 1, 30);
        // Work on four threads at once takes the time of one.
        for (int worker = 0; worker < 4; worker++) {
            made.span("worker-" + worker, owner, 1, 180, 200);
            made.runs("worker-" + worker, owner, 1, 20, WORK);
        }

        assertParts(time().get(0), Map.of("cpu", 30, "outbound", 100, "database", 30, "threadless", 40));
    }

    @Test
    void aCallThatHoldsItsThreadExplainsNoTimeWithoutOne() throws IOException {
        long owner = made.answered(ROUTE, 1, 200);
        made.span("http-1", owner, 0, 0, 100);
        made.waits("http-1", owner, 0, 100, WORK, "java.net.Socket.read");
        made.calls(owner, Event.HTTP, 1, 100);

        assertParts(time().get(0), Map.of("io", 100, "threadless", 100));
    }

    @Test
    void aWorkerThatSleepsAfterTheFirstThreadHasLeftIsWaiting() throws IOException {
        long owner = made.answered(ROUTE, 1, 100);
        made.span("http-1", owner, 0, 0, 10);
        made.runs("http-1", owner, 0, 10, WORK);
        made.useCase(ROUTE).setQueuedNanos(20 * MS);
        made.span("worker-1", owner, 1, 30, 100);
        made.waits("worker-1", owner, 1, 70, WORK, SLEEP);

        assertParts(time().get(0), Map.of("cpu", 10, "queueing", 20, "waiting", 70));
    }

    @Test
    void aKeptExecutionHasItsTraceIdAndItsTimeAcrossALongWait() throws IOException {
        long owner = made.answered(ROUTE, 1, 5000);
        made.span("loop-1", owner, 0, 0, 500);
        made.runs("loop-1", owner, 0, 500, WORK);
        made.repeat(4, () -> {});
        made.span("loop-1", owner, 1, 500, 1000);
        made.starves("loop-1", 0, 1000, 500);
        made.useCase(ROUTE)
                .addKept(Wire.Kept.newBuilder()
                        .setOwner(owner)
                        .setLatencyNanos(5000 * MS)
                        .setTraceId("ab".repeat(16)));
        made.next();
        List<Execution> kept = new ArrayList<>();
        made.read(new ProfileSink() {
            @Override
            public void sample(Sample sample) {}

            @Override
            public void execution(Execution execution) {
                kept.add(execution);
            }
        });

        assertThat(kept)
                .extracting(Execution::traceId, Execution::spending)
                .containsExactly(tuple(
                        "ab".repeat(16),
                        new Spending(
                                ROUTE,
                                0,
                                5000 * MS,
                                Map.of("cpu", 500 * MS),
                                Map.of("runqueue", 500 * MS),
                                new Spending.Held(500 * MS, 500 * MS, 1000 * MS))));
    }
}
