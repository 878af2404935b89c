package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdentityTableTest {
    private final IdentityTable<Integer> table = new IdentityTable<>();
    private final List<String> key = new ArrayList<>();

    @Test
    void givesEachValueOfOneKeyOnceAndNoneToAnEqualKey() {
        assertThat(IntStream.range(0, 1000).parallel().allMatch(i -> table.put(key, i)))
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
    void refusesWhenFullAndForgetsWhatIsStale() {
        assertThat(IntStream.range(0, 200_000).filter(i -> table.put(key, i)).count())
                .isBetween(130_000L, 131_072L);
        table.removeIf(value -> value > 0);
        assertThat(table.take(key)).isZero();
        assertThat(table.take(key)).isNull();
    }
}
