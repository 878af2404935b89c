package dev.sonde.diff;

import static dev.sonde.diff.Simulation.runs;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Programs whose methods cost as much as ever, while their garbage does not. */
class MemoryChangesTest {
    private static Simulation shop(double megabytes, double collectorMillisEach, Consumer<Simulation> setting) {
        Simulation shop = Simulation.shop();
        shop.speedVariation = 0.05;
        shop.megabytes.put("order", megabytes);
        shop.collectorMillisPerMegabyte = collectorMillisEach;
        setting.accept(shop);
        return shop;
    }

    private static Comparison compare(Simulation before, Simulation after, long seed) {
        return Diff.compare(runs(3, 2 * seed, run -> before), runs(3, 2 * seed + 1, run -> after), DiffOptions.DEFAULT);
    }

    @Test
    void aBusierCollectorFailsTheGate() {
        for (Consumer<Simulation> kind : List.<Consumer<Simulation>>of(
                sampled -> {}, metered -> metered.collectorMetered = true, bare -> bare.tagged = false)) {
            Comparison result = compare(shop(10, 0.5, kind), shop(10, 5, kind), 1);

            assertThat(result.regressions()).extracting(DiffFinding::method).containsExactly("(garbage collector)");
            DiffFinding found = result.regressions().get(0);
            double planted = 45.0 / (shop(10, 0, kind).collectorMetered ? 100 : 105);
            assertThat(planted).isBetween(found.size().low(), found.size().high());
            assertThat(found.size().high()).isLessThan(1);
        }
    }

    @Test
    void moreAllocationIsNamedByItsMethod() {
        Comparison result = compare(shop(10, 0, it -> {}), shop(40, 0, it -> {}), 1);

        assertThat(result.regressions()).extracting(DiffFinding::method).containsExactly("app.App.small");
        DiffFinding found = result.regressions().get(0);
        assertThat(found.place()).hasToString("ALLOC");
        assertThat(3.0).isBetween(found.size().low(), found.size().high());
    }

    @Test
    void allocationWhereThereWasNoneIsFound() {
        assertThat(compare(shop(1e-9, 0, it -> {}), shop(10, 0, it -> {}), 1).regressions())
                .extracting(DiffFinding::method)
                .containsExactly("app.App.small");
    }

    @Test
    void moreTrafficForAUseCaseThatAllocatesMuchIsNoChange() {
        Consumer<Simulation> export = it -> {
            it.set("export", "main;write", 5).megabytes.put("export", 100.0);
            it.operationsPerSecond.put("export", 1);
        };
        Simulation after = shop(1, 1, export);
        after.operationsPerSecond.put("export", 20);

        assertThat(compare(shop(1, 1, export), after, 1).regressions()).isEmpty();
    }

    @Test
    void aFasterProgramWithTheSameGarbageIsNoRegression() {
        Simulation before = shop(10, 2, it -> it.tagged = false).set("main;handle;slow", 400);
        Simulation after = shop(10, 2, it -> it.tagged = false).set("main;handle;slow", 10);

        assertThat(compare(before, after, 1).regressions()).isEmpty();
    }

    @Test
    void likeRunsFailTheGateNoMoreOftenThanStated() {
        Simulation same = shop(10, 2, it -> it.seconds = 1);

        assertThat(IntStream.range(0, 300)
                        .filter(seed -> !compare(same, same, seed).passed()))
                .hasSizeLessThanOrEqualTo(3);
    }
}
