package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.HeapBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdentityTableTest {
    private final IdentityTable<Integer> table = new IdentityTable<>(HeapBudget.of(240_000));
    private final List<String> key = new ArrayList<>();

    @Test
    void givesEachValueOfOneKeyOnceAndNoneToAnEqualKey() {
        assertThat(IntStream.range(0, 1000).parallel().allMatch(i -> table.put(key, i, false)))
                .isTrue();
        assertThat(table.take(new ArrayList<String>())).isNull();
        assertThat(IntStream.range(0, 1000)
                        .parallel()
                        .mapToObj(i -> table.take(key))
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, 1000).boxed().toList());
        assertThat(table.take(key)).isNull();
    }

    @Test
    void growsForManyKeys() {
        List<Object> keys = IntStream.range(0, 5000).mapToObj(i -> new Object()).toList();
        assertThat(IntStream.range(0, 5000).allMatch(i -> table.put(keys.get(i), i, false)))
                .isTrue();
        assertThat(keys.stream().map(table::take))
                .isEqualTo(IntStream.range(0, 5000).boxed().toList());
    }

    @Test
    void refusesWhenFullAndForgetsWhatIsStale() {
        assertThat(IntStream.range(0, 200_000)
                        .filter(i -> table.put(key, i, false))
                        .count())
                .isBetween(9_800L, 10_000L);
        table.removeIf(value -> value > 0);
        assertThat(table.take(key)).isZero();
        assertThat(table.take(key)).isNull();
    }
}
