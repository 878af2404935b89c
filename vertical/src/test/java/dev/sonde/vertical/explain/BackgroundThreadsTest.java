package dev.sonde.vertical.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Metric;
import dev.sonde.vertical.Simulated;
import dev.sonde.vertical.explain.Explanation.Cause;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** From 30 s to 36 s a use case takes three times as long, and some thread loses two thirds of that time. */
class BackgroundThreadsTest {
    private static final int FROM = 300;
    private static final int UNTIL = 360;
    private static final double LOST = 2e8 / 3;
    private static final long WALL_INTERVAL = 50_000_000;
    private static final String ORDERS = "orders";
    private static final String SLEEP = "java.lang.Thread.sleep";

    @TempDir
    Path folder;

    /** A metric, and a method that the samples of a thread show while it adds to the metric. */
    record Wait(String metric, String method) {}

    static Stream<Wait> waits() {
        return Stream.of(
                new Wait("vm.monitor.wait", "ObjectMonitor::enter"),
                new Wait("library.lock.wait", "java.util.concurrent.locks.ReentrantLock.lock"),
                new Wait("library.file.read", "java.io.FileInputStream.read"),
                new Wait("library.file.write", "sun.nio.ch.FileChannelImpl.write"),
                new Wait("library.file.sync", "sun.nio.ch.FileChannelImpl.force"),
                new Wait("os.disk.wait", "sun.nio.ch.FileChannelImpl.force"),
                new Wait("library.jdbc.time", "org.postgresql.jdbc.PgPreparedStatement.executeQuery"),
                new Wait("library.pool.wait", "com.zaxxer.hikari.HikariDataSource.getConnection"),
                new Wait("vm.class.time", "java.lang.ClassLoader.loadClass"),
                new Wait("os.runqueue.wait", "app.Shop.compute"),
                new Wait("os.cpu.system", "app.Shop.compute"));
    }

    private static boolean isSlow(int step) {
        return step >= FROM && step < UNTIL;
    }

    private static Simulated slowdown(String metric) {
        return new Simulated(600, 1)
                .latency(step -> isSlow(step) ? 3 : 1)
                .metric(metric, step -> isSlow(step) ? LOST : 0)
                .with(sink -> sample(sink, "worker", ORDERS, SLEEP, 0, FROM));
    }

    /** The wall samples of a thread that is in the method for two thirds of these steps. */
    private static void sample(ProfileSink sink, String thread, String useCase, String method, int from, int until) {
        int dot = method.lastIndexOf('.');
        Stack stack = new Stack(Stream.of(
                        new Method(method.substring(0, Math.max(0, dot)), method.substring(dot + 1), ""),
                        new Method("app.Shop", "run", ""))
                .map(one -> new Frame(one, 0, 0, FrameType.COMPILED))
                .toList());
        for (long time = from * Simulated.TICK; time < until * Simulated.TICK; time += 3 * WALL_INTERVAL / 2) {
            sink.sample(new Sample(Event.WALL, stack, thread, useCase, time, 0, 1, WALL_INTERVAL));
        }
    }

    private static Simulated waitingIn(String thread, String useCase, Wait wait) {
        return slowdown(wait.metric).with(sink -> {
            sample(sink, thread, useCase, wait.method, FROM, UNTIL);
            sink.readings(new Readings(
                    0,
                    wait.metric,
                    7,
                    thread,
                    FROM * Simulated.TICK,
                    Collections.nCopies(UNTIL - FROM, Simulated.TICK),
                    Collections.nCopies(UNTIL - FROM, LOST)));
        });
    }

    private List<String> causes(Simulated run, String metric) throws IOException {
        return Explainer.explain(List.of(run.run(folder)), metric).phenomena().get(0).causes().stream()
                .map(Cause::metric)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("waits")
    void aBackgroundThreadsWaitIsNoCause(Wait wait) throws IOException {
        assertThat(causes(waitingIn("reporter", "", wait), Metric.LATENCY)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("waits")
    void theUseCasesOwnWaitIsOne(Wait wait) throws IOException {
        assertThat(causes(waitingIn("worker", ORDERS, wait), Metric.LATENCY)).containsExactly(wait.metric);
    }

    @Test
    void whatAWorkerWaitsForBetweenExecutionsIsNoCause() throws IOException {
        for (Wait wait : waits().limit(2).toList()) {
            assertThat(causes(waitingIn("worker", "", wait), Metric.LATENCY)).isEmpty();
        }
    }

    @Test
    void anotherUseCasesWaitIsNoCauseOfThisOnesLatency() throws IOException {
        Simulated run = waitingIn("other", "reports", new Wait("library.socket.read", "sun.nio.ch.NioSocketImpl.read"))
                .metric(Metric.TIME + ":" + ORDERS, step -> 1e8)
                .metric(Metric.THROUGHPUT + ":" + ORDERS, step -> isSlow(step) ? 33 : 100);

        assertThat(causes(run, Metric.LATENCY + ":" + ORDERS)).isEmpty();
        assertThat(causes(run, Metric.LATENCY)).containsExactly("library.socket.read");
    }

    /** Virtual threads that wait outside a use case have no samples. */
    @Test
    void aLongWaitThatNoSampleShowsIsNoCause() throws IOException {
        assertThat(causes(slowdown("library.lock.wait"), Metric.LATENCY)).isEmpty();
    }

    @Test
    void aStopOfTheWholeJvmIsOne() throws IOException {
        assertThat(causes(slowdown("vm.gc.pause"), Metric.LATENCY)).containsExactly("vm.gc.pause");
    }
}
