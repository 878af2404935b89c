package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Target;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.wire.DefaultPlan;
import dev.sonde.wire.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReattachIT {
    private static final Wire.Plan PLAN =
            DefaultPlan.sampling(10_000_000).setCountCalls(true).build();

    private record Footprint(int threads, long heapBytes, long metaspaceBytes) {}

    @Test
    void aHundredAttachesUnderLoadLeaveNoThreadsOrHeapBehind(@TempDir Path module) throws Exception {
        ProbedHost.compile(module);
        ProbedHost host = ProbedHost.start(
                module,
                25,
                false,
                false,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:-UseTLAB");
        AtomicBoolean done = new AtomicBoolean();
        try (Child process = host.process()) {
            CompletableFuture<Void> load = CompletableFuture.runAsync(() -> {
                while (!done.get()) {
                    host.get("/loop/1000");
                    LockSupport.parkNanos(5_000_000);
                }
            });
            // The first ones load the agent's classes, which stay.
            attach(host, 10);
            Footprint before = footprint(host);

            attach(host, 100);

            Footprint after = footprint(host);
            done.set(true);
            load.join();
            System.out.println(before + " became " + after);
            assertThat(after.threads).isLessThanOrEqualTo(before.threads);
            assertThat(after.heapBytes - before.heapBytes).isLessThan(1 << 20);
            // The boot loader's grows by about 40 KB an attach; the agent's own classes, loaded anew, would add 3 MB
            // each time.
            assertThat(after.metaspaceBytes - before.metaspaceBytes).isLessThan(8 << 20);
            assertThat(process.stderr()).doesNotContain("sonde:", "Exception");
        } finally {
            done.set(true);
        }
    }

    private static void attach(ProbedHost host, int times) {
        for (int i = 0; i < times; i++) {
            try (Target target = host.attach();
                    AgentSession session = AgentSession.start(target.endpoint(), PLAN)) {
                host.get("/loop/1000");
                assertThat(session.collect().report().getClassesCount()).isPositive();
            }
        }
    }

    private static Footprint footprint(ProbedHost host) throws Exception {
        int threads = Integer.parseInt(host.get("/threads/0"));
        // The histogram counts live objects only; the used heap flips by 1.5 MB from one reading to the next.
        long heap = bytes("Total +\\d+ +(\\d+)", jcmd(host, "GC.class_histogram"));
        String report = jcmd(host, "VM.metaspace scale=1");
        // The JVM counts the blocks that it has freed for reuse as used.
        return new Footprint(
                threads,
                heap,
                bytes("Both:.* (\\d+) bytes \\([ >\\d]+%\\) used", report)
                        - bytes("Deallocated from chunks in use: +(\\d+)", report));
    }

    private static String jcmd(ProbedHost host, String command) throws Exception {
        try (Child jcmd = Child.start(List.of(
                Jdks.java(25).resolveSibling("jcmd").toString(),
                Long.toString(host.process().pid()),
                command))) {
            return jcmd.finish().expectExit(0).stdout();
        }
    }

    private static long bytes(String pattern, String report) {
        Matcher found = Pattern.compile(pattern).matcher(report);
        assertThat(found.find()).as(report).isTrue();
        return Long.parseLong(found.group(1));
    }
}
