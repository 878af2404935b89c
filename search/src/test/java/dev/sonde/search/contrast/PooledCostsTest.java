package dev.sonde.search.contrast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PooledCostsTest {
    private static final Method COMMON = method("common");

    private static Method method(String name) {
        return new Method("app.Shop", name, "()V");
    }

    /** Three traces that call the method and the common one, of which the first has these costs and the others none. */
    private static List<PooledCosts.Row> request(Method called, double cost) {
        Supplier<Set<Method>> calls = () -> Set.of(COMMON, called);
        return List.of(
                new PooledCosts.Row(Map.of(called, cost), calls),
                new PooledCosts.Row(Map.of(COMMON, 2.0), calls),
                new PooledCosts.Row(Map.of(COMMON, 2.0), calls));
    }

    private static List<PooledCosts.Pooled> find(List<List<PooledCosts.Row>> planted) {
        List<List<PooledCosts.Row>> all = new ArrayList<>(planted);
        IntStream.range(0, 30).forEach(i -> all.add(request(method("own" + i), 2)));
        return PooledCosts.find(all, 1);
    }

    @Test
    void findsAMethodThatNoSingleRequestShowsOftenEnough() {
        assertThat(find(Collections.nCopies(6, request(method("brief"), 2))))
                .singleElement()
                .satisfies(one -> {
                    assertThat(one.method().name()).isEqualTo("brief");
                    assertThat(one.mean()).isCloseTo(2.0 / 3, within(1e-9));
                });
    }

    @Test
    void aPauseInOneTraceDoesNotMakeACheapMethodCostly() {
        Method cheap = method("cheap");
        List<List<PooledCosts.Row>> requests = new ArrayList<>(Collections.nCopies(9, request(cheap, 0.5)));
        requests.add(request(cheap, 500));
        assertThat(find(requests)).isEmpty();
    }
}
