package dev.sonde.diff;

import static dev.sonde.diff.Simulation.runs;
import static dev.sonde.diff.Simulation.shop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison.Replication;
import dev.sonde.diff.DiffFinding.Place;
import dev.sonde.diff.DiffFinding.Reason;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffTest {
    private static final String SMALL = "main;handle;service0;small";

    private static Comparison compare(Simulation before, Simulation after) {
        return compare(before, after, 3, 1, DiffOptions.DEFAULT);
    }

    private static Comparison compare(Simulation before, Simulation after, int count, long seed, DiffOptions options) {
        return Diff.compare(runs(count, 2 * seed, run -> before), runs(count, 2 * seed + 1, run -> after), options);
    }

    private static Simulation with(Simulation program, Consumer<Simulation> setting) {
        setting.accept(program);
        return program;
    }

    private static Simulation untagged(Simulation program) {
        return with(program, it -> it.tagged = false);
    }

    private static void assertNoChange(Comparison result) {
        assertThat(result.regressions()).isEmpty();
        assertThat(result.improvements()).isEmpty();
    }

    private static DiffFinding only(Comparison result, String method) {
        assertThat(result.regressions()).extracting(DiffFinding::method).containsExactly("app.App." + method);
        assertThat(result.improvements()).isEmpty();
        return result.regressions().get(0);
    }

    @Test
    void findsASmallMethodThoughTheMachineVariesMore() {
        DiffFinding found = only(compare(shop(), shop().set(SMALL, 6)), "small");
        assertThat(found.useCase()).isEqualTo("order");
        assertThat(found.change()).isCloseTo(0.05, within(0.01));
        assertThat(found.origin().caller()).isEqualTo("app.App.service0");
        Comparison reverse = compare(shop().set(SMALL, 6), shop());
        assertThat(reverse.passed()).isTrue();
        assertThat(reverse.improvements()).extracting(DiffFinding::method).containsExactly("app.App.small");
    }

    @Test
    void intervalsCoverTheTruth() {
        assertThat(IntStream.range(0, 60)
                        .mapToObj(seed -> compare(shop(), shop().set(SMALL, 11), 3, seed, DiffOptions.DEFAULT))
                        .map(result -> result.regressions().get(0))
                        .filter(found -> found.size().low() < 0.1
                                && 0.1 < found.size().high()
                                && found.size().high() - found.size().low() < 0.04))
                .hasSizeGreaterThan(52);
    }

    @Test
    void noiseAndRareMethodsRaiseFewAlarms() {
        Simulation noisy = with(shop(), it -> it.methodVariation = 0.3);
        IntStream.range(0, 100).forEach(i -> noisy.set("main;handle;rare" + i, 0.02));
        DiffOptions anySize = new DiffOptions(null, List.of(), 0.01, 0, null);
        assertThat(IntStream.range(0, 60)
                        .filter(seed -> !compare(noisy, noisy, 3, seed, anySize).passed()))
                .hasSizeLessThan(4);
    }

    @Test
    void samplingRateAndRunLengthAreNoChange() {
        for (boolean tagged : List.of(true, false)) {
            Simulation usual = with(shop(), it -> it.tagged = tagged);
            Simulation other = with(shop(), it -> it.tagged = tagged);
            usual.speedVariation = 0;
            other.speedVariation = 0;
            assertNoChange(compare(usual, with(other, it -> it.intervalMillis = 10)));
            assertNoChange(compare(usual, with(other, it -> it.seconds = 40)));
        }
    }

    @Test
    void aCallerThatTriplesThroughManySmallCalleesIsReportedAlone() {
        Simulation before = shop();
        Simulation after = shop();
        for (int i = 0; i < 30; i++) {
            before.set("main;handle;outer;caller;callee" + i, 1);
            after.set("main;handle;outer;caller;callee" + i, 3);
        }
        assertThat(only(compare(before, after), "caller").change()).isCloseTo(60 / 130.0, within(0.05));
        only(compare(untagged(before), untagged(after)), "caller");
    }

    @Test
    void generatedNamesAreNoChange() {
        List<ComparedRun> all = runs(
                6,
                1,
                run -> shop().set(
                                "main;app.App$$Lambda$%d/0x0008%d.run;jdk.proxy%d.$Proxy%d.get;app.Dao$$SpringCGLIB$$%d.find"
                                        .formatted(run / 3, run / 3, run / 3, run / 3, run / 3),
                                40));
        assertNoChange(Diff.compare(all.subList(0, 3), all.subList(3, 6), DiffOptions.DEFAULT));
    }

    @Test
    void renumberedLambdasAreNoChange() {
        assertNoChange(compare(
                shop().set("main;handle;lambda$handle$0", 30).set("main;handle;lambda$handle$1", 5),
                shop().set("main;handle;lambda$handle$1", 30).set("main;handle;lambda$handle$2", 5)));
    }

    @Test
    void growthInShareModeMakesNoImprovements() {
        Comparison result = compare(untagged(shop()), untagged(shop().set(SMALL, 201)));
        assertThat(only(result, "small").change()).isCloseTo(2, within(0.1));
        assertThat(result.useCases().get(0).perOperation()).isNull();
    }

    @Test
    void theLargerOfTwoMethodsCanBeTheOneThatChanged() {
        Simulation before = new Simulation().set("main;large", 80).set("main;little", 20);
        Simulation after = new Simulation().set("main;large", 240).set("main;little", 20);
        before.speedVariation = 0.05;
        after.speedVariation = 0.05;
        only(compare(before, after), "large");
        only(compare(untagged(before), untagged(after)), "large");
    }

    @Test
    void separateCausesUnderOneCallerAreRankedByImpact() {
        Comparison result = compare(shop(), shop().set(SMALL, 31).set("main;handle;service0;leaf10", 21.6));
        assertThat(result.regressions())
                .extracting(DiffFinding::method)
                .containsExactly("app.App.small", "app.App.leaf10");
    }

    @Test
    void aMethodThatGrewWithItsCalleeIsOneCause() {
        Simulation before = shop().set("main;handle;read", 5).set("main;handle;read;peek;fill", 3);
        Simulation after = shop().set("main;handle;read", 75).set("main;handle;read;peek;fill", 93);
        DiffFinding found = only(
                compare(before.set("main;handle;read;other", 20), after.set("main;handle;read;other", 20)), "read");
        assertThat(found.change()).isCloseTo(160 / 128.0, within(0.1));
    }

    @Test
    void aSharedCalleeIsBlamedOnlyIfItSlowedForAll() {
        Simulation before = shop();
        Simulation after = shop();
        for (int i = 0; i < 10; i++) {
            before.set("main;handle;service" + i + ";shared", 2);
            after.set("main;handle;service" + i + ";shared", 6);
        }
        only(compare(before, after), "shared");
        Simulation looping = shop();
        IntStream.range(0, 10).forEach(i -> looping.set("main;handle;service" + i + ";shared", 2));
        only(compare(before.set(SMALL + ";shared", 1), looping.set(SMALL + ";shared", 20)), "small");
    }

    @Test
    void aUniformSlowdownIsTheRoots() {
        DiffFinding found = only(compare(shop(), shop().scale("", 3), 6, 1, DiffOptions.DEFAULT), "handle");
        assertThat(found.place()).isEqualTo(Place.EVERYWHERE);
        assertThat(2.0).isBetween(found.size().low(), found.size().high());
    }

    @Test
    void aChangedTrafficMixIsNoChange() {
        for (boolean counted : List.of(true, false)) {
            Simulation before = shop().set("browse", "main;list;a", 20).set("browse", "main;list;b", 10);
            Simulation after = shop().set("browse", "main;list;a", 20).set("browse", "main;list;b", 10);
            after.operationsPerSecond.put("browse", 100);
            before.counted = counted;
            after.counted = counted;
            assertNoChange(compare(before, after));
        }
    }

    @Test
    void costThatOnlyMovedIsNoChange() {
        assertNoChange(compare(shop(), shop().rename("service3", "renamed")));
        assertNoChange(compare(shop(), shop().rename("handle", "serve").rename("main", "start")));
        assertNoChange(compare(shop(), shop().rename("service3;", "service3;extracted;")));
        Simulation extracted = shop().set("main;handle", 10).set("main;handle;extracted", 30);
        assertNoChange(compare(shop().set("main;handle", 40), extracted));
        assertNoChange(compare(extracted, shop().set("main;handle", 40)));
        Comparison inlined = compare(
                shop().set("main;handle;service0", 2).set(SMALL, 20),
                shop().set("main;handle;service0", 20).set(SMALL, 2));
        assertNoChange(inlined);
        assertThat(inlined.moved()).contains("app.App.small");
    }

    @Test
    void anImprovementInAMinorCallerHidesNoRegression() {
        Simulation before = shop().set("main;handle;open", 22).set("main;handle;open;small", 0.5);
        Simulation after = shop().set("main;handle;open", 2).set("main;handle;open;small", 0.5);
        Comparison result = compare(before, after.set(SMALL, 21));
        assertThat(result.regressions()).extracting(DiffFinding::method).containsExactly("app.App.small");
        assertThat(result.improvements()).extracting(DiffFinding::method).containsExactly("app.App.open");
    }

    @Test
    void aRenameHidesNoRegression() {
        Simulation after = shop().set(SMALL, 40).rename("small", "renamed");
        assertThat(only(compare(shop().set(SMALL, 10), after), "renamed").change())
                .isCloseTo(30 / 109.0, within(0.03));
    }

    @Test
    void aNewMethodIsOneCauseEvenIfItOnlyCallsOldOnes() {
        Simulation after = shop();
        IntStream.range(0, 5).forEach(i -> after.set("main;handle;audit;leaf" + i, 4));
        assertThat(only(compare(shop(), after), "audit").place()).isEqualTo(Place.ONE_SIDE);
        assertThat(compare(after, shop()).improvements())
                .extracting(DiffFinding::method)
                .containsExactly("app.App.audit");
    }

    @Test
    void blameMovesUpToIncludedCode() {
        String path = SMALL + ";lib.Json.parse;java.util.HashMap.get";
        Simulation before = shop().set(path, 2);
        Simulation after = shop().set(path, 20);
        assertThat(compare(before, after).regressions())
                .extracting(DiffFinding::method)
                .containsExactly("lib.Json.parse");
        only(compare(before, after, 3, 1, new DiffOptions(null, List.of("app"), 0.01, 0.02, null)), "small");
        before.environment.put(ProfileInfo.INCLUDE, "app");
        only(compare(before, after), "small");
        assertThatThrownBy(() -> compare(before, after, 3, 1, new DiffOptions(null, List.of("ap"), 0.01, 0, null)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--include");
    }

    @Test
    void countsTellMoreCallsFromSlowerCalls() {
        Simulation before = with(shop().set(SMALL, 5), it -> it.callsPerOperation.put("small", 100));
        Map.of(100, Reason.COST_PER_CALL, 200, Reason.BOTH, 400, Reason.CALL_COUNT)
                .forEach((calls, reason) -> {
                    Simulation after = with(shop().set(SMALL, 20), it -> it.callsPerOperation.put("small", calls));
                    assertThat(only(compare(before, after), "small").calls())
                            .isEqualTo(new DiffFinding.CallChange(reason, calls / 100.0));
                });
    }

    @Test
    void theMinimumEffectHidesSmallerChanges() {
        assertNoChange(compare(shop(), shop().set(SMALL, 6), 3, 1, new DiffOptions(null, List.of(), 0.01, 0.1, null)));
    }

    @Test
    void theStatedSensitivityAndTheAdvisedRunsHold() {
        Simulation sparse = with(shop(), it -> it.intervalMillis = 20);
        DiffOptions options = new DiffOptions(null, List.of(), 0.01, 0.02, 0.04);
        Comparison few = compare(sparse, sparse, 3, 1, options);
        assertThat(few.regressions()).isEmpty();
        assertThat(few.passed()).isFalse();
        assertThat(few.detectable()).isGreaterThan(0.06);
        int advised = 3 + few.shortfall().moreRuns();
        assertThat(compare(sparse, sparse, advised * 3 / 2, 1, options).passed())
                .isTrue();
        Simulation slower = with(shop().set("main;handle;service2;leaf2", 2.6 + 4), it -> it.intervalMillis = 20);
        assertThat(IntStream.range(0, 40)
                        .filter(seed -> !compare(sparse, slower, advised, seed, DiffOptions.DEFAULT)
                                .passed()))
                .hasSizeBetween(24, 39);
    }

    @Test
    void oneRunASideUsesBlocksOrBareCountsAndWarns() {
        Comparison blocks = compare(shop(), shop().set(SMALL, 21), 1, 1, DiffOptions.DEFAULT);
        only(blocks, "small");
        assertThat(blocks.basis().replication()).isEqualTo(Replication.BLOCKS);
        assertThat(blocks.warnings()).anyMatch(warning -> warning.contains("between runs is not covered"));
        Simulation before = with(untagged(shop()), it -> it.timed = false);
        Simulation after = with(untagged(shop().set(SMALL, 21)), it -> it.timed = false);
        Comparison bare = compare(before, after, 1, 1, DiffOptions.DEFAULT);
        only(bare, "small");
        assertThat(bare.warnings()).anyMatch(warning -> warning.contains("sample counts alone"));
    }

    @Test
    void warnsWhereTheSidesDiffer() {
        Simulation before = with(shop(), it -> it.environment.put(ProfileInfo.DEBUG_INFO, "precise"));
        Simulation after = shop().set("new", "main;other", 10);
        after.environment.putAll(Map.of(ProfileInfo.DEBUG_INFO, "imprecise", ProfileInfo.COUNTED, "true"));
        assertThat(compare(before, before).warnings()).isEmpty();
        assertThat(String.join("\n", compare(before, after).warnings()))
                .contains("precise before, imprecise after", "counting of calls", "new has samples only after");
    }

    @Test
    void warmUpLeavesOutSamplesAndTheirOperations() {
        ComparedRunReader reader = new ComparedRunReader(Duration.ofSeconds(15));
        for (long second = 0; second < 60; second++) {
            long time = second * 1_000_000_000;
            double nanos = second < 15 ? 9e6 : 1e6;
            reader.sample(new Sample(Event.CPU, Simulation.stack("main"), "", "order", time, 0, 1, nanos));
        }
        reader.operations(Simulation.operations("order", 0, 60_000_000_000L, 60));
        List<ComparedRun> run = List.of(reader.finish("run", Simulation.info(Map.of())));
        Comparison.UseCase order =
                Diff.compare(run, run, DiffOptions.DEFAULT).useCases().get(0);
        assertThat(order.samplesBefore()).isEqualTo(45);
        assertThat(order.perOperation().before()).isCloseTo(1e6, within(1.0));
    }
}
