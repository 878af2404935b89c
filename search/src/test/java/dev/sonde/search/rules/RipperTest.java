package dev.sonde.search.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RipperTest {
    /** Learns from columns of the numbers 0 to 9, with a share of the labels flipped. */
    private static List<List<Cut>> learn(int rows, int columns, Predicate<double[]> concept, double noise, long seed) {
        Random random = new Random(seed);
        List<double[]> data = Stream.generate(
                        () -> random.ints(columns, 0, 10).asDoubleStream().toArray())
                .limit(rows)
                .toList();
        boolean[] labels = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            labels[row] = concept.test(data.get(row)) != (random.nextDouble() < noise);
        }
        FeatureTable table = new FeatureTable(
                rows,
                IntStream.range(0, columns)
                        .mapToObj(column -> FeatureTable.Column.of(
                                data.stream().mapToDouble(row -> row[column]).toArray()))
                        .toList());
        return Ripper.learn(table, labels, 18.0 * columns, random);
    }

    @Test
    void findsTwoPlantedRulesAmongThreeHundredColumnsDespiteWrongLabels() {
        for (int seed = 0; seed < 3; seed++) {
            List<List<Cut>> rules =
                    learn(3000, 300, row -> (row[7] >= 6 && row[90] <= 3) || (row[200] >= 8 && row[5] >= 4), 0.1, seed);
            assertThat(rules).hasSize(2);
            assertThat(rules)
                    .anySatisfy(rule ->
                            assertThat(rule).containsExactlyInAnyOrder(new Cut(7, true, 6), new Cut(90, false, 3)))
                    .anySatisfy(rule ->
                            assertThat(rule).containsExactlyInAnyOrder(new Cut(200, true, 8), new Cut(5, true, 4)));
        }
    }

    @Test
    void findsAnInterval() {
        assertThat(learn(600, 20, row -> row[3] >= 4 && row[3] <= 6, 0.05, 1))
                .singleElement()
                .satisfies(
                        rule -> assertThat(rule).containsExactlyInAnyOrder(new Cut(3, true, 4), new Cut(3, false, 6)));
    }

    @Test
    void learnsFromThirtyRows() {
        assertThat(IntStream.range(0, 20)
                        .mapToObj(seed -> learn(30, 100, row -> row[42] >= 6, 0, seed))
                        .filter(rules ->
                                rules.size() == 1 && rules.get(0).get(0).column() == 42))
                .hasSizeGreaterThanOrEqualTo(18);
    }

    @Test
    void findsNothingInNoise() {
        assertThat(learn(3000, 300, row -> false, 0.5, 1)).isEmpty();
        assertThat(IntStream.range(0, 100)
                        .mapToObj(seed -> learn(30 + seed, 100, row -> false, 0.4, seed))
                        .filter(rules -> !rules.isEmpty()))
                .hasSizeLessThanOrEqualTo(2);
    }
}
