package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.common.TargetException;
import dev.sonde.profile.Event;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.target.Target;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The packaged agent in real JVMs. Each JVM goes through several steps in order, so that few are started. */
class AgentIT {
    private static final long MILLI = 1_000_000;
    private static final Wire.Plan PLAN = Wire.Plan.newBuilder()
            .setCountCalls(true)
            .setCountBranches(true)
            .setTraceExecutions(true)
            .setCpuIntervalNanos(5 * MILLI)
            .setWallIntervalNanos(10 * MILLI)
            .build();

    @TempDir
    static Path module;

    private ProbedHost host;
    private Target target;
    private AgentSession session;
    private String unprobed;

    private record Counts(long calls, long branches) {}

    /** Executions are in the order of their requests. */
    private record Round(List<String> bodies, List<Wire.Execution> executions, List<AgentSample> samples) {}

    @BeforeAll
    static void compile() throws Exception {
        ProbedHost.compile(module);
    }

    @AfterEach
    void stop() {
        if (session != null) {
            session.close();
        }
        if (target != null) {
            target.close();
        }
        if (host != null) {
            host.process().close();
        }
    }

    @TestFactory
    @Quick
    List<DynamicTest> attached() throws Exception {
        return allSteps(Jdks.unlessQuick(17), false, false);
    }

    @TestFactory
    @Quick
    List<DynamicTest> javaagent() throws Exception {
        begin(Jdks.unlessQuick(17), false, true);
        return List.of(step("counts", this::countsAreExact), step("exit", this::mainReturningEndsTheJvm));
    }

    @TestFactory
    List<DynamicTest> attachedOn21WithVirtualThreads() throws Exception {
        return allSteps(21, true, false);
    }

    @TestFactory
    List<DynamicTest> javaagentOn25() throws Exception {
        return allSteps(25, false, true);
    }

    @TestFactory
    List<DynamicTest> attachedOn25WithVirtualThreads() throws Exception {
        return allSteps(25, true, false);
    }

    private void begin(int jdk, boolean virtual, boolean javaagent) throws Exception {
        host = ProbedHost.start(module, jdk, virtual, javaagent);
        unprobed = host.get("/shape/0");
        connect();
    }

    private void connect() {
        target = host.attach();
        session = AgentSession.start(target.endpoint(), PLAN);
    }

    private List<DynamicTest> allSteps(int jdk, boolean virtual, boolean javaagent) throws Exception {
        begin(jdk, virtual, javaagent);
        List<DynamicTest> steps = new ArrayList<>();
        steps.add(step("counts", this::countsAreExact));
        steps.add(step("counts across parks", () -> countsSurviveParking(virtual)));
        for (String way : List.of("started", "fresh", "same", "scheduled", "forkJoin", "future", "thread")) {
            steps.add(step("hand-over: " + way, () -> workIsFollowed(way)));
        }
        if (jdk >= 21) {
            steps.add(step("fan-out", this::fanOutIsExact));
        }
        steps.add(step("samples and CPU time", this::samplesGoToTheirRequest));
        steps.add(step("allocation", this::allocationIsPerRequest));
        steps.add(step("waits", () -> waitsHaveTheirStack(virtual, jdk)));
        steps.add(step("isolation", this::hostIsProbedButSeesNothing));
        steps.add(step("second session", this::secondSessionIsRefused));
        steps.add(step("detach", this::noProbeIsLeft));
        steps.add(step("counts after attaching again", this::countsAreExact));
        steps.add(step("exit", this::mainReturningEndsTheJvm));
        return steps;
    }

    private static DynamicTest step(String name, Executable body) {
        return DynamicTest.dynamicTest(name, body);
    }

    private void countsAreExact() {
        Round round = eight(i -> "/loop/" + (2_000_000 + i));
        for (int i = 0; i < 8; i++) {
            Wire.Execution execution = round.executions.get(i);
            assertThat(execution.getUseCase()).isEqualTo("GET /loop/{id}");
            assertThat(counts(execution, "loop")).isEqualTo(new Counts(1, 2_000_001L + i));
            assertThat(counts(execution, "step")).isEqualTo(new Counts(2_000_000L + i, 2_000_000L + i));
        }
    }

    private void countsSurviveParking(boolean virtual) {
        Round round = eight(i -> "/park/" + (50_000 + i));
        for (int i = 0; i < 8; i++) {
            long steps = 50_000L + i;
            assertThat(counts(round.executions.get(i), "parking")).isEqualTo(new Counts(1, 20 * (steps + 2) + 1));
            assertThat(counts(round.executions.get(i), "step")).isEqualTo(new Counts(20 * steps, 20 * steps));
        }
        if (virtual) {
            assertThat(round.bodies).as("carriers of each request").anyMatch(count -> Integer.parseInt(count) > 1);
        }
    }

    private void workIsFollowed(String way) {
        Round round = eight(i -> "/" + way + "/" + (5_000 + i));
        for (int i = 0; i < 8; i++) {
            assertThat(counts(round.executions.get(i), "loop")).isEqualTo(new Counts(40, 40L * (5_001 + i)));
        }
    }

    private void fanOutIsExact() {
        Round round = round(List.of("/fan/2000", "/loop/1000"));
        assertThat(counts(round.executions.get(0), "meet")).isEqualTo(new Counts(2000, 2000 * 20_001));
        assertThat(counts(round.executions.get(1), "meet")).isEqualTo(new Counts(0, 0));
    }

    private void samplesGoToTheirRequest() {
        Round round = eight(i -> "/burn/" + i);
        long all = 0;
        long wrong = 0;
        for (int i = 0; i < 8; i++) {
            Wire.Execution execution = round.executions.get(i);
            List<AgentSample> burning = within(round, "burn" + i);
            all += burning.size();
            wrong += burning.stream()
                    .filter(sample -> sample.owner() != execution.getId())
                    .count();
            // The sampler and the thread's CPU clock measure the same thing independently.
            long sampledNanos = total(burning, Event.CPU);
            assertThat(execution.getCpuNanos()).isBetween(sampledNanos / 2, sampledNanos * 2);
        }
        System.out.println(wrong + " of " + all + " samples went to the wrong request or to none");
        assertThat(all).isGreaterThan(50);
        assertThat(wrong).isZero();
    }

    private void allocationIsPerRequest() {
        Round round = eight(i -> "/allocate/" + 4 * i);
        for (int i = 0; i < 8; i++) {
            assertThat(round.executions.get(i).getAllocatedBytes()).isBetween((4L * i) << 20, (4L * i + 1) << 20);
        }
    }

    private void waitsHaveTheirStack(boolean virtual, int jdk) {
        Round round = round(List.of("/sleep/600", "/block/0", "/hold/600", "/burn/0"));
        List<String> methods = List.of("sleep", "block");
        for (int i = 0; i < methods.size(); i++) {
            Wire.Execution execution = round.executions.get(i);
            List<AgentSample> waits = within(round, methods.get(i));
            assertThat(waits).allMatch(sample -> sample.owner() == execution.getId());
            assertThat(total(waits, Event.WALL))
                    .as(methods.get(i))
                    .isBetween(300 * MILLI, execution.getEndNanos() - execution.getStartNanos() + 300 * MILLI);
            AgentSample.State unmounted = i == 0 ? AgentSample.State.UNMOUNTED : AgentSample.State.BLOCKED;
            // Before JDK 24 a virtual thread keeps its carrier while it waits for a monitor.
            boolean unmounts = virtual && (i == 0 || jdk >= 24);
            assertThat(waits).anyMatch(sample -> sample.state() == (unmounts ? unmounted : AgentSample.State.WAITING));
            assertThat(execution.getCpuNanos())
                    .isLessThan(round.executions.get(3).getCpuNanos() / 2);
        }
    }

    private void hostIsProbedButSeesNothing() {
        assertThat(host.get("/module/0")).isEqualTo("probed");
        assertThat(counts(round(List.of("/strict/77")).executions.get(0), "loop"))
                .isEqualTo(new Counts(1, 78));
        assertThat(host.get("/sees/dev.sonde.agent.Agent")).isEqualTo("true");
        for (String hidden : List.of(
                "org.objectweb.asm.ClassReader",
                "com.google.protobuf.Message",
                "one.profiler.AsyncProfiler",
                "dev.sonde.wire.Wire",
                "dev.sonde.agent.track.Tracker")) {
            assertThat(host.get("/sees/" + hidden)).as(hidden).isEqualTo("false");
        }
        assertThat(session.skipped()).isEmpty();
    }

    private void secondSessionIsRefused() {
        assertThatThrownBy(() -> AgentSession.start(target.endpoint(), PLAN))
                .isInstanceOf(TargetException.class)
                .hasMessageContaining("another Sonde command is measuring this JVM");
        assertThat(counts(round(List.of("/loop/5")).executions.get(0), "loop")).isEqualTo(new Counts(1, 6));
    }

    private void noProbeIsLeft() throws Exception {
        assertThat(host.get("/shape/0")).isNotEqualTo(unprobed);
        assertThat(host.get("/names/0")).isEqualTo("[java.lang.String action, int number]");
        session.close();
        target.close();
        assertThat(host.get("/shape/0")).isEqualTo(unprobed);
        assertThat(host.get("/names/0")).isEqualTo("[java.lang.String action, int number]");

        // All that an agent sees of a killed tool is a socket that closes without a Stop.
        try (Target again = host.attach();
                SocketChannel tool = SocketChannel.open(again.endpoint().address())) {
            InputStream in = Channels.newInputStream(tool);
            assertThat(Wire.Hello.parseDelimitedFrom(in).getRefusal()).isEmpty();
            Wire.Command.newBuilder()
                    .setStart(PLAN.toBuilder().setProtocol(Protocol.VERSION))
                    .build()
                    .writeDelimitedTo(Channels.newOutputStream(tool));
            assertThat(Wire.Reply.parseDelimitedFrom(in).getError()).isEmpty();
            assertThat(host.get("/shape/0")).isNotEqualTo(unprobed);
        }
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (!host.get("/shape/0").equals(unprobed)) {
            assertThat(deadline - System.nanoTime())
                    .as("time left for the probes to go")
                    .isPositive();
        }
        connect();
    }

    private void mainReturningEndsTheJvm() throws Exception {
        host.get("/exit/0");
        Outcome outcome = host.process().finish().expectExit(0);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).doesNotContain("sonde:", "Exception");
        assertThat(((UnixDomainSocketAddress) target.endpoint().address()).getPath())
                .doesNotExist();
    }

    private Round eight(IntFunction<String> path) {
        return round(IntStream.range(0, 8).mapToObj(path).toList());
    }

    private Round round(List<String> paths) {
        List<String> bodies = host.getAll(paths);
        Batch batch = session.collect();
        List<Wire.Execution> executions = batch.executions().stream()
                .sorted(Comparator.comparingLong(Wire.Execution::getRequest))
                .toList();
        assertThat(executions).hasSameSizeAs(paths);
        // Whether a virtual thread's samples keep their callers is up to chance in rounds this short, and is checked in
        // VirtualThreadsIT.
        assertThat(session.losses()).allMatch(loss -> loss.contains("samples of virtual threads lack their callers"));
        return new Round(bodies, executions, batch.samples());
    }

    private Counts counts(Wire.Execution execution, String method) {
        long calls = 0;
        long branches = 0;
        for (int i = 0; i < execution.getMethodsCount(); i++) {
            if (session.code().method(execution.getMethods(i)).name().equals(method)) {
                calls += execution.getCalls(i);
                branches += execution.getBranches(i);
            }
        }
        return new Counts(calls, branches);
    }

    private static List<AgentSample> within(Round round, String method) {
        return round.samples.stream()
                .filter(sample -> sample.stack().frames().stream()
                        .anyMatch(frame -> frame.method().shortName().equals("Known." + method)))
                .toList();
    }

    private static long total(List<AgentSample> samples, Event event) {
        return samples.stream()
                .filter(sample -> sample.event().equals(event))
                .mapToLong(AgentSample::value)
                .sum();
    }
}
