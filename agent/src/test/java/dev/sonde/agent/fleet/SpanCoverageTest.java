package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.track.Tracker;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.Slice;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SpanCoverageTest {
    private final HeapBudget budget = HeapBudget.of(400_000);
    private final Groups groups = new Groups("", budget);
    private final Group busy = groups.of("busy", "");
    private final Group calm = groups.of("calm", "");
    private final Map<Long, Group> byId = Map.of((long) busy.id, busy, (long) calm.id, calm);
    private final SpanCoverage coverage = new SpanCoverage(0);

    private static Wire.Batch.Builder span(Group group, long startNanos, long endNanos) {
        byte[] bytes = new byte[PackedSpans.MAX_SPAN_BYTES];
        int end = PackedSpans.write(bytes, 0, group.id, startNanos, endNanos - startNanos, 0, 0);
        return Wire.Batch.newBuilder().addSpans(Wire.Spans.newBuilder().addPacked(ByteString.copyFrom(bytes, 0, end)));
    }

    /** What an upload says of 100 ns of that kind, for the busy group and the calm one. */
    private List<Long> uploaded(FleetWire.Stack.Kind kind) {
        ProbedCode code =
                new ProbedCode(new CodeHash(""), Slice.draw(1, new SplittableRandom(1)), new BudgetShares(budget));
        PendingUpload pending = new PendingUpload(code, name -> true, budget.part(50));
        pending.add(busy, kind, 0, 1, 100);
        pending.add(calm, kind, 0, 1, 100);
        return pending.finish(groups, name -> false).getGroupsList().stream()
                .map(group -> group.getStacks(0).getAmount())
                .toList();
    }

    @Test
    void aGroupsSamplesStandForItsOwnLostSpans() throws IOException {
        coverage.lose(busy, 100, 200);
        coverage.lose(busy, 200, 300);
        // This one waited for a processor.
        coverage.lose(busy, 300, 900);
        coverage.add(span(busy, 0, 100).mergeFrom(span(calm, 0, 100).build()), byId, 0, 1000);

        assertThat(uploaded(FleetWire.Stack.Kind.CPU)).containsExactly(400L, 100L);
        assertThat(uploaded(FleetWire.Stack.Kind.CPU)).containsExactly(100L, 100L);
    }

    @Test
    void lostSpansUsedNoMoreCpuTimeThanTheyLasted() throws IOException {
        coverage.lose(busy, 100, 105);
        coverage.lose(busy, 105, 110);
        coverage.add(span(busy, 0, 100), byId, 0, 1000);

        assertThat(uploaded(FleetWire.Stack.Kind.CPU)).containsExactly(110L, 100L);
    }

    @Test
    @SuppressWarnings("EnumOrdinal") // Woven code names a hook by its ordinal.
    void everySpanThatTheTrackerHasNoRoomForIsMadeUpFor() throws IOException {
        BudgetShares shares = new BudgetShares(budget);
        FleetOptions options = FleetOptions.of(new GivenOptions("server=http://127.0.0.1,app=a,release=1"), Map.of());
        Executions executions = new Executions(options, shares);
        Tracker tracker = new Tracker(
                Wire.Plan.getDefaultInstance(), metric -> () -> -1, WritableFolders.NONE, executions, shares);
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        long startNanos = System.nanoTime();
        Probes.install(tracker);
        try {
            executions.pause();
            for (int i = 0; i < 50_000; i++) {
                Object token = Probes.enter(Hook.NAMED.ordinal(), "flood", null, 0);
                for (long entered = System.nanoTime(); System.nanoTime() == entered; ) {
                    Thread.onSpinWait();
                }
                Probes.leave(token);
            }
            tracker.drainTo(batch);
        } finally {
            Probes.install(null);
            tracker.close();
        }
        long kept = 0;
        for (PackedSpans span = new PackedSpans(batch.getSpans(0)); span.next(); ) {
            kept++;
        }
        Group flood = executions.groups.of("flood", options.cohort());
        executions.coverage.add(batch, Map.of((long) flood.id, flood), startNanos, System.nanoTime());
        // As if the sampler had found a nanosecond in each span that was kept.
        FleetWire.Group.Builder uploaded = FleetWire.Group.newBuilder()
                .addStacks(FleetWire.Stack.newBuilder()
                        .setKind(FleetWire.Stack.Kind.CPU)
                        .setAmount(kept));
        flood.times.makeUpIn(uploaded);

        assertThat(kept).isLessThan(40_000);
        assertThat(uploaded.getStacks(0).getAmount()).isEqualTo(50_000);
    }

    @Test
    void exactTimesStay() throws IOException {
        coverage.lose(busy, 100, 400);
        coverage.add(span(busy, 0, 100), byId, 0, 1000);

        assertThat(uploaded(FleetWire.Stack.Kind.SQL)).containsExactly(100L, 100L);
    }

    @Test
    void theyStandForWorkBeforeTheSamplerStarted() throws IOException {
        coverage.add(span(busy, 0, 300).mergeFrom(span(calm, 200, 300).build()), byId, 100, 1000);

        assertThat(uploaded(FleetWire.Stack.Kind.WALL)).containsExactly(150L, 100L);
    }

    @Test
    void aSpanThatWasOpenAtADrainCountsOnce() throws IOException {
        coverage.add(span(busy, 0, 100), byId, 0, 100);
        coverage.add(span(busy, 0, 200), byId, 0, 200);
        coverage.lose(busy, 0, 300);
        coverage.add(Wire.Batch.newBuilder(), byId, 0, 1000);

        assertThat(uploaded(FleetWire.Stack.Kind.WALL)).containsExactly(150L, 100L);
    }

    @Test
    void aGroupWithoutASampledSpanIsMadeUpForInTheNextUpload() throws IOException {
        coverage.lose(calm, 0, 100);
        coverage.add(Wire.Batch.newBuilder(), byId, 0, 1000);
        uploaded(FleetWire.Stack.Kind.CPU);
        coverage.add(span(calm, 1000, 1100), byId, 0, 2000);

        assertThat(uploaded(FleetWire.Stack.Kind.CPU)).containsExactly(100L, 200L);
    }

    @Test
    void aGapIsNotMadeUpForTwice() throws IOException {
        coverage.lose(busy, 0, 100);
        coverage.skip(byId, 1000);
        coverage.add(span(busy, 0, 1100), byId, 0, 2000);

        assertThat(uploaded(FleetWire.Stack.Kind.CPU)).containsExactly(100L, 100L);
    }
}
