package dev.sonde.benchmarks.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Method;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void separateSamplesHaveTheExactPValue() {
        double[] low = IntStream.range(0, 10).asDoubleStream().toArray();
        double[] high = IntStream.range(10, 20).asDoubleStream().toArray();

        MannWhitney test = MannWhitney.of(high, low);

        assertThat(test.u()).isEqualTo(100);
        assertThat(test.a12()).isEqualTo(1);
        // Two of the 184,756 ways to choose 10 from 20.
        assertThat(test.p()).isCloseTo(2.0 / 184_756, within(1e-9));
        assertThat(MannWhitney.of(low, high)).isEqualTo(new MannWhitney(0, test.p(), 0));
    }

    @Test
    void aTieCountsAsAHalf() {
        assertThat(MannWhitney.of(new double[] {1, 2}, new double[] {2, 3}).u()).isEqualTo(0.5);
        assertThat(MannWhitney.of(new double[] {9, 9}, new double[] {9, 9})).isEqualTo(new MannWhitney(2, 1, 0.5));
    }

    @Test
    void anAbsentMethodRanksLastEvenInAShortRanking() {
        List<Method> ranking =
                IntStream.rangeClosed(1, 11).mapToObj(FiguresTest::method).toList();

        Ranks ranks = Ranks.of(List.of(method(50), method(11), method(10), method(1)), ranking);

        assertThat(ranks.places()).containsExactly(1, 10, 11, 100);
        assertThat(ranks.captured()).isEqualTo(2);
        assertThat(ranks.mean()).isEqualTo(30.5);
    }

    private static Method method(int number) {
        return new Method("a.B", "m" + number, "()V");
    }
}
