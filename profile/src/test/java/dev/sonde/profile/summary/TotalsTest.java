package dev.sonde.profile.summary;

import static dev.sonde.profile.summary.Stacks.method;
import static dev.sonde.profile.summary.Stacks.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class TotalsTest {
    private final Totals totals = new Totals();

    private static void feed(ProfileSink sink) {
        sink.sample(
                Sample.of(Event.CPU, stack("a.Main.run:1", "a.Tree.walk:7", "a.Tree.walk:7", "a.Tree.walk:9"), 3, 30));
        sink.sample(Sample.of(Event.CPU, stack("a.Main.run:1", "a.Tree.walk:8", "b.Tree.run:2"), 1, 10));
        sink.sample(Sample.of(Event.CPU, Stack.EMPTY, 2, 20));
        sink.sample(Sample.of(Event.ALLOC, stack("a.Main.run:1", "a.Tree.walk:9"), 1, 4096));
        sink.calls(new Calls(method("a.Tree.walk"), "", 0, 1, 5));
        sink.calls(new Calls(method("a.Tree.walk"), "list", 0, 1, 6));
        sink.calls(new Calls(method("a.Tree.size"), "", 0, 1, 99));
    }

    @Test
    void recursionCountsOnceAndCountedMethodsAreListed() {
        feed(totals);
        Summary summary = totals.summary(Event.CPU);
        assertThat(summary.samples()).isEqualTo(6);
        assertThat(summary.total()).isEqualTo(60);
        assertThat(summary.methods())
                .extracting(
                        MethodCost::method,
                        MethodCost::self,
                        MethodCost::inclusive,
                        MethodCost::selfSamples,
                        MethodCost::inclusiveSamples,
                        MethodCost::calls)
                .containsExactly(
                        tuple(method("a.Tree.walk"), 30.0, 40.0, 3L, 4L, 11L),
                        tuple(method("b.Tree.run"), 10.0, 10.0, 1L, 1L, null),
                        tuple(method("a.Main.run"), 0.0, 40.0, 0L, 4L, null),
                        tuple(method("a.Tree.size"), 0.0, 0.0, 0L, 0L, 99L));
        assertThat(Collections.min(summary.methods(), MethodCost.Order.CALLS).method())
                .isEqualTo(method("a.Tree.size"));
    }

    @Test
    void theJvmsOwnThreadsAreInNoMethodsOwnCost() {
        totals.sample(Sample.of(Event.CPU, stack("a.Main.run:1", "memcpy"), 1, 10));
        totals.sample(Sample.of(Event.CPU, stack("CompileBroker::compiler_thread_loop", "memcpy"), 1, 20));
        totals.sample(new Sample(Event.CPU, stack("libjvm"), "GC Thread#0", "", 0, 0, 1, 40));
        totals.sample(new Sample(Event.CPU, stack("a.Main.run:1"), "G1 customers", "", 0, 0, 1, 80));
        totals.sample(Sample.of(Event.CPU, stack("java.lang.Thread.run", "park"), 1, 160));

        Summary summary = totals.summary(Event.CPU);

        assertThat(summary.jvmThreads()).isEqualTo(Map.of("compiler", 20.0, "gc", 40.0));
        assertThat(summary.methods())
                .filteredOn(cost -> cost.own().cost() > 0)
                .extracting(
                        cost -> cost.method().qualifiedName(),
                        cost -> cost.own().cost())
                .containsExactlyInAnyOrder(tuple("a.Main.run", 90.0), tuple("park", 160.0));
    }

    @Test
    void moreStacksThanABatchHoldsLoseNothing() {
        Stack deep = stack(Collections.nCopies(1000, "a.B.c").toArray(String[]::new));
        for (int i = 0; i < 2500; i++) {
            totals.sample(Sample.of(Event.CPU, new Stack(deep.frames()), 1, 2));
        }
        assertThat(totals.summary(Event.CPU).methods())
                .containsExactly(new MethodCost(
                        method("a.B.c"),
                        new MethodCost.Own(5000, method("a.B.c"), new Location("a.B.c", "", 0), CodeScope.Claim.STRONG),
                        5000,
                        5000,
                        2500,
                        2500,
                        null));
    }

    @Test
    void theCostOfOneExecutionIsUnknownWhereSamplesLostTheirUseCase() {
        Histogram latency = new Histogram(3);
        latency.recordValueWithCount(10, 100);
        totals.operations(new Operations("list", 0, 1, latency));
        totals.sample(new Sample(Event.CPU, Stack.EMPTY, "main", "list", 0, 0, 2, 500));

        totals.finish(
                new ProfileInfo("sonde", 0, 1, List.of(), Map.of(ProfileInfo.SPANS_LOST, "true"), Map.of(), List.of()));

        UseCaseCost cost = totals.summary(Event.CPU).useCases().get(0);
        assertThat(cost.latency().count()).isEqualTo(100);
        assertThat(cost.perOperation()).isNull();
    }

    @Test
    void theCostOfOneExecutionIsUnknownWhereNothingWasSampled() {
        Histogram latency = new Histogram(3);
        latency.recordValueWithCount(10, 100);
        totals.operations(new Operations("list", 0, 1, latency));

        assertThat(totals.summary(Event.CPU).useCases().get(0).perOperation()).isNull();
    }

    @Test
    void useCasesMergeTheirStretches() {
        for (int stretch = 0; stretch < 2; stretch++) {
            Histogram latency = new Histogram(3);
            for (int i = 1; i <= 50; i++) {
                latency.recordValue(stretch * 50L + i);
            }
            totals.operations(new Operations("list", stretch, stretch + 1, latency));
            totals.mark(new Mark.Count("rows", stretch, 4));
            totals.mark(new Mark.Happening("flush", stretch, "main", Map.of()));
        }
        totals.sample(new Sample(Event.CPU, Stack.EMPTY, "main", "list", 0, 0, 2, 500));
        Summary summary = totals.summary(Event.CPU);
        assertThat(summary.useCases())
                .containsExactly(new UseCaseCost(
                        "list", 2, 500, 100L, new UseCaseCost.Latency(100, 50e-6, 95e-6, 99e-6), true, false, null));
        assertThat(summary.useCases().get(0).perOperation()).isEqualTo(5);
        assertThat(summary.counters()).isEqualTo(Map.of("rows", 8L));
        assertThat(summary.happenings()).isEqualTo(Map.of("flush", 2L));
    }

    private static Neighbours around(String method) {
        Focus focus = new Focus(method, List.of());
        feed(focus);
        return focus.neighbours(focus.summary(Event.CPU));
    }

    @Test
    void aMethodHasCallersCalleesAndLines() {
        Neighbours walk = around("tree#walk");
        assertThat(walk.method()).isEqualTo("a.Tree.walk");
        assertThat(walk.callers())
                .containsExactly(new Neighbours.Edge("a.Main.run", 40), new Neighbours.Edge("a.Tree.walk", 30));
        assertThat(walk.callees())
                .containsExactly(new Neighbours.Edge("a.Tree.walk", 30), new Neighbours.Edge("b.Tree.run", 10));
        assertThat(walk.lines())
                .containsExactly(
                        new Neighbours.Line(7, 0, 30), new Neighbours.Line(9, 30, 30), new Neighbours.Line(8, 0, 10));
    }

    @Test
    void aNameThatFitsNoneOrSeveralSaysWhichExist() {
        assertThatThrownBy(() -> around("run")).hasMessageContaining("b.Tree.run, a.Main.run");
        assertThatThrownBy(() -> around("Bush.walk")).hasMessageContaining("Similar names: a.Tree.walk.");
    }
}
