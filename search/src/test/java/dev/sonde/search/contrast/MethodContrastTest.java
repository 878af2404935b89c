package dev.sonde.search.contrast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.profile.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MethodContrastTest {
    private final Random noise = new Random(7);

    /** Sixty methods that every request pays for, one of them very hot, and the planted ones beside them. */
    private List<Map<Method, Double>> traces(int count, Map<String, Double> planted) {
        return Stream.generate(() -> {
                    Map<Method, Double> trace = new HashMap<>();
                    IntStream.range(0, 60).forEach(i -> trace.put(method("common" + i), noisy(0.1)));
                    trace.put(method("hot"), noisy(500));
                    planted.forEach((name, cost) -> trace.put(method(name), noisy(cost)));
                    return trace;
                })
                .limit(count)
                .toList();
    }

    private double noisy(double cost) {
        return cost * (1 + 0.03 * noise.nextGaussian());
    }

    private static Method method(String name) {
        return new Method("app.Shop", name, "()V");
    }

    private static List<String> names(List<MethodContrast> ranked) {
        return ranked.stream().map(one -> one.method().name()).toList();
    }

    private List<List<Map<Method, Double>>> threeSlowRequests() {
        return List.of(
                traces(8, Map.of("a1", 900.0, "a2", 600.0, "a3", 300.0)),
                traces(3, Map.of("b1", 1500.0, "b2", 750.0, "b3", 150.0)),
                traces(12, Map.of("c1", 1200.0, "c2", 450.0, "c3", 220.0)));
    }

    @Test
    void ranksThePlantedMethodsInMillisecondsAndLeavesOutTheHotOne() {
        List<MethodContrast> ranked = MethodContrast.rank(threeSlowRequests(), traces(200, Map.of()), new Random(1));

        assertThat(names(ranked)).containsExactly("b1", "c1", "a1", "b2", "a2", "c2", "a3", "c3", "b3");
        assertThat(ranked.get(0).score()).isCloseTo(1500, withinPercentage(5));
        assertThat(ranked.get(0).trigger()).isEqualTo(1);
        assertThat(ranked.get(0).inTrigger()).isCloseTo(1500, withinPercentage(5));
    }

    @Test
    void theTopFiveDoNotDependOnTheIcaSeed() {
        var slow = threeSlowRequests();
        var fast = traces(200, Map.of());
        List<MethodContrast> first =
                MethodContrast.rank(slow, fast, new Random(0)).subList(0, 5);

        for (int seed = 1; seed <= 20; seed++) {
            List<MethodContrast> largest =
                    MethodContrast.rank(slow, fast, new Random(seed)).subList(0, 5);
            assertThat(names(largest)).isEqualTo(names(first));
            assertThat(largest.get(0).score()).isCloseTo(first.get(0).score(), withinPercentage(1e-6));
        }
    }

    @Test
    void methodsOfOneRequestShareAGroup() {
        Map<Character, Integer> groups = new HashMap<>();
        for (MethodContrast one : MethodContrast.rank(threeSlowRequests(), traces(200, Map.of()), new Random(1))) {
            int group = groups.computeIfAbsent(one.method().name().charAt(0), request -> one.component());
            assertThat(one.component()).as(one.method().name()).isEqualTo(group);
        }
        assertThat(groups.values()).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void aModestSlowRequestIsNotLostBesideAHugeOne() {
        var slow = List.of(traces(5, Map.of("huge", 10_000.0)), traces(5, Map.of("modest", 300.0)));

        List<MethodContrast> ranked = MethodContrast.rank(slow, traces(100, Map.of()), new Random(1));

        assertThat(names(ranked)).containsExactly("huge", "modest");
        assertThat(ranked.get(1).score()).isCloseTo(300, withinPercentage(10));
    }

    @Test
    void aPauseInOneTraceNamesNoMethod() {
        var slow = Stream.concat(
                        traces(7, Map.of("cause", 400.0)).stream(),
                        traces(1, Map.of("cause", 400.0, "unlucky", 900.0)).stream())
                .toList();

        assertThat(names(MethodContrast.rank(List.of(slow), traces(100, Map.of()), new Random(1))))
                .containsExactly("cause");
    }

    @Test
    void equalCostsAreNeverSplit() {
        List<Double> equal = Stream.generate(() -> noisy(20)).limit(100).toList();

        assertThat(SlowThreshold.of(equal, 2)).isGreaterThan(38);
        assertThat(SlowThreshold.of(List.of(3.0, 3.0, 4.0, 4.0, 5.0, 90.0, 4000.0), 2))
                .isBetween(6.0, 89.0);
    }

    @Test
    void oneQuickRequestAmongSlowOnesStillSplits() {
        assertThat(SlowThreshold.of(List.of(7.0, 36.0, 37.0, 37.0, 38.0, 39.0), 2))
                .isStrictlyBetween(7.0, 36.0);
    }
}
