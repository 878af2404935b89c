package dev.sonde.search.contrast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulates each test that names methods. Only a method whose name starts with "planted" is a true discovery. */
class FalseDiscoveriesTest {
    private static final int RUNS = 300;
    private static final double STATED_RATE = 0.05;
    private static final Method PLANTED = method("planted");

    /** The mean share of false names among those of a run, and the share of runs that name the planted method. */
    private record Rates(double falseDiscoveries, double power) {
        static Rates of(Function<Random, Stream<String>> run) {
            Random random = new Random(1);
            double wrong = 0;
            double found = 0;
            for (int i = 0; i < RUNS; i++) {
                List<String> names = run.apply(random).toList();
                long innocent =
                        names.stream().filter(name -> !name.contains("planted")).count();
                wrong += (double) innocent / Math.max(1, names.size());
                found += names.contains(PLANTED.qualifiedName()) ? 1 : 0;
            }
            return new Rates(wrong / RUNS, found / RUNS);
        }

        void assertAtTheStatedRate(double leastPower) {
            assertThat(falseDiscoveries).as("false discovery rate").isLessThanOrEqualTo(STATED_RATE);
            assertThat(power).as("power").isGreaterThanOrEqualTo(leastPower);
        }
    }

    private static Method method(String name) {
        return new Method("app.Shop", name, "()V");
    }

    /** What samples that are {@code interval} apart make of a cost. */
    private static double sampled(double cost, double interval, Random random) {
        return interval * Math.floor(cost / interval + random.nextDouble());
    }

    /**
     * A quick request costs 1 ms, and 60 methods cost their callers a tenth of that, which is the most that is negligible.
     * They spend it evenly, or all at once in one call of {@code oneIn}.
     */
    @ParameterizedTest
    @CsvSource({
        "6, 1, 0, 1, 0",
        "12, 1, 0, 1, 0",
        "12, 50, 0, 1, 0",
        "40, 200, 0, 1, 0",
        "12, 1, 1.5, 1, 0.95",
        "24, 1, 1, 1, 0.95",
        "40, 1, 20, 5, 0.9"
    })
    void thePooledTestKeepsItsRate(int traces, int oneIn, double plantedMillis, int plantedOneIn, double leastPower) {
        Rates.of(random -> {
                    List<List<PooledCosts.Row>> requests = new ArrayList<>();
                    for (int i = 0; i < 60; i++) {
                        requests.add(calls(method("cheap" + i), traces, 0.1 * oneIn, oneIn, random));
                    }
                    requests.add(calls(PLANTED, traces, plantedMillis, plantedOneIn, random));
                    return PooledCosts.find(requests, 1).stream()
                            .map(one -> one.method().qualifiedName());
                })
                .assertAtTheStatedRate(leastPower);
    }

    private static List<PooledCosts.Row> calls(Method method, int traces, double millis, int oneIn, Random random) {
        return Stream.generate(() -> random.nextInt(oneIn) == 0 ? sampled(millis, 2, random) : 0)
                .limit(traces)
                .map(cost -> new PooledCosts.Row(cost == 0 ? Map.of() : Map.of(method, cost), () -> Set.of(method)))
                .toList();
    }

    /** Twenty methods cost the same in all requests, with much noise. Only the planted one is dearer in the slow ones. */
    @ParameterizedTest
    @CsvSource({"1, 4, 60, 0, 0", "1, 4, 60, 100, 0.95", "5, 3, 30, 100, 0.95"})
    void theContrastOfRequestsKeepsItsRate(int requests, int repeats, int fast, double millis, double leastPower) {
        Rates.of(random -> {
                    List<List<Map<Method, Double>>> slow = Stream.generate(() -> traces(repeats, millis, random))
                            .limit(requests)
                            .toList();
                    return MethodContrast.rank(slow, traces(fast, 0, random), random).stream()
                            .map(one -> one.method().qualifiedName());
                })
                .assertAtTheStatedRate(leastPower);
    }

    private static List<Map<Method, Double>> traces(int count, double plantedMillis, Random random) {
        return Stream.generate(() -> {
                    Map<Method, Double> costs =
                            costs(20, i -> sampled(8 * Math.exp(0.5 * random.nextGaussian()), 2, random));
                    costs.put(PLANTED, sampled(plantedMillis, 2, random));
                    return costs;
                })
                .limit(count)
                .toList();
    }

    private static Map<Method, Double> costs(int methods, ToDoubleFunction<Integer> millis) {
        Map<Method, Double> costs = new HashMap<>();
        IntStream.range(0, methods).forEach(i -> costs.put(method("common" + i), millis.applyAsDouble(i)));
        costs.values().removeIf(cost -> cost == 0);
        return costs;
    }

    /**
     * Every execution spends 10 ms in thirty methods, sampled every 10 ms. The slow ones lose 200 ms more: some in the
     * planted method, some in a second one, and the rest where no sample sees it, as in a run queue.
     */
    @ParameterizedTest
    @CsvSource({
        "5, 60, 0, 0, 0",
        "30, 200, 0, 0, 0",
        "100, 300, 0, 0, 0",
        "1, 100, 1, 0, 0.95",
        "5, 60, 5, 0, 0.95",
        "5, 60, 3, 2, 0.95",
        "30, 200, 5, 20, 0.95",
        "100, 300, 8, 0, 0.95"
    })
    void theTailKeepsItsRate(int slow, int typical, int planted, int second, double leastPower) {
        Rates.of(random -> {
                    Tails tails = new Tails();
                    Histogram latencies = new Histogram(2);
                    latencies.recordValueWithCount(10_000_000, 99L * slow);
                    latencies.recordValueWithCount(210_000_000, slow);
                    tails.operations(new Operations("orders", 0, 1, latencies));
                    for (int i = 0; i < slow + typical; i++) {
                        Map<Method, Double> costs = costs(30, method -> sampled(10.0 / 30, 10, random));
                        if (i < planted + second) {
                            costs.put(i < planted ? PLANTED : method("plantedToo"), 200.0);
                        }
                        tails.execution(execution(i < slow ? 210_000_000 : 10_000_000, i >= slow, costs));
                    }
                    return tails.contrast(CodeScope.byName(), Map.of()).get(0).methods().stream()
                            .map(Tail.Culprit::method);
                })
                .assertAtTheStatedRate(leastPower);
    }

    private static Execution execution(long nanos, boolean typical, Map<Method, Double> millis) {
        Map<Stack, Long> stacks = new HashMap<>();
        millis.forEach((method, cost) ->
                stacks.put(new Stack(List.of(new Frame(method, 1, 0, FrameType.JAVA))), Math.round(1e6 * cost)));
        return new Execution("orders", 0, nanos, typical, stacks, "", null);
    }
}
