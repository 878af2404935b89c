package dev.sonde.search.rules;

import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Inputs as a table of the features that go most with their cost.
 *
 * @param features one for each column
 * @param conditions how many could have been made of all features, kept or not
 */
record Examples(List<Feature> features, FeatureTable table, double conditions) {
    static final int MAX_FEATURES = 400;
    private static final int ROUTES_IN_PAIRS = 8;

    /** Of features that tell the same, the plainest is printed. */
    private static final List<Class<?>> PLAINEST_FIRST =
            List.of(Feature.Route.class, Feature.Single.class, Feature.Greatest.class, Feature.Before.class);

    private record Cell(int row, double value) {}

    /** A feature and the rows in which it is not absent. */
    private record Candidate(Feature feature, List<Cell> cells, int cuts, double relevance) {
        /** Relevance is the correlation between the value's level and the row's score, up to a constant factor. */
        static Candidate of(Feature feature, List<Cell> cells, double[] scores) {
            int rows = scores.length;
            FeatureTable.Column column = FeatureTable.Column.of(
                    cells.stream().mapToDouble(Cell::value).toArray());
            double sum = 0;
            double squares = 0;
            double products = 0;
            for (int i = 0; i < cells.size(); i++) {
                double level = column.levels()[i] + 1;
                sum += level;
                squares += level * level;
                products += level * scores[cells.get(i).row()];
            }
            int cuts = column.values().length - (cells.size() == rows ? 1 : 0);
            double relevance = cuts == 0 ? 0 : Math.abs(products) / Math.sqrt(squares - sum * sum / rows);
            return new Candidate(feature, cells, cuts, relevance);
        }

        FeatureTable.Column column(int rows) {
            double[] values = new double[rows];
            Arrays.fill(values, feature.absent());
            cells.forEach(cell -> values[cell.row()] = cell.value());
            return FeatureTable.Column.of(values);
        }
    }

    static Examples of(List<Input> cheapestFirst, double[] costs) {
        double[] scores = scores(costs);
        Map<Request, RequestFeatures> known = new HashMap<>();
        List<List<List<RequestFeatures>>> inputs = cheapestFirst.stream()
                .map(input -> input.map(one -> known.computeIfAbsent(one, RequestFeatures::of)))
                .toList();
        List<Candidate> all = new ArrayList<>(candidates(marks(inputs), scores));
        List<Feature.Route> routes = all.stream()
                .map(Candidate::feature)
                .filter(Feature.Route.class::isInstance)
                .map(Feature.Route.class::cast)
                .limit(ROUTES_IN_PAIRS)
                .toList();
        all.addAll(candidates(pairs(routes, inputs), scores));
        List<Candidate> kept = all.stream()
                .sorted(Comparator.comparingDouble(one -> -one.relevance()))
                .filter(one -> one.cuts() > 0)
                .limit(MAX_FEATURES)
                .sorted(Comparator.comparingInt(
                        one -> PLAINEST_FIRST.indexOf(one.feature().getClass())))
                .toList();
        return new Examples(
                kept.stream().map(Candidate::feature).toList(),
                new FeatureTable(
                        inputs.size(),
                        kept.stream().map(one -> one.column(inputs.size())).toList()),
                2 * all.stream().mapToDouble(Candidate::cuts).sum());
    }

    Condition condition(Cut cut) {
        double bound = table.columns().get(cut.column()).values()[cut.level()];
        return new Condition(features.get(cut.column()), cut.atLeast(), bound);
    }

    /** Cost and rank weigh the same: rank alone would miss a few slow inputs, and cost alone would follow pauses. */
    private static double[] scores(double[] sorted) {
        double mean = Arrays.stream(sorted).average().orElseThrow();
        double spread = Math.sqrt(Arrays.stream(sorted)
                .map(cost -> (cost - mean) * (cost - mean))
                .average()
                .orElseThrow());
        return IntStream.range(0, sorted.length)
                .mapToDouble(row -> (spread == 0 ? 0 : (sorted[row] - mean) / spread)
                        + Math.sqrt(12) * ((row + 0.5) / sorted.length - 0.5))
                .toArray();
    }

    /** Most relevant first. What only one input has, such as most mutated requests, can make no rule. */
    private static List<Candidate> candidates(Map<Feature, List<Cell>> cells, double[] scores) {
        return cells.entrySet().stream()
                .filter(entry -> entry.getValue().size() > 1)
                .map(entry -> Candidate.of(entry.getKey(), entry.getValue(), scores))
                .sorted(Comparator.comparingDouble(one -> -one.relevance()))
                .toList();
    }

    private static Map<Feature, List<Cell>> marks(List<List<List<RequestFeatures>>> inputs) {
        Map<Feature, List<Cell>> cells = new LinkedHashMap<>();
        for (int row = 0; row < inputs.size(); row++) {
            Map<Feature, Double> values = new LinkedHashMap<>();
            inputs.get(row).stream()
                    .flatMap(List::stream)
                    .forEach(one -> one.marks().forEach((feature, mark) -> values.merge(feature, mark, feature::with)));
            for (Map.Entry<Feature, Double> value : values.entrySet()) {
                cells.computeIfAbsent(value.getKey(), feature -> new ArrayList<>())
                        .add(new Cell(row, value.getValue()));
            }
        }
        return cells;
    }

    private static Map<Feature, List<Cell>> pairs(
            List<Feature.Route> routes, List<List<List<RequestFeatures>>> inputs) {
        Map<Feature, List<Cell>> cells = new LinkedHashMap<>();
        for (Feature.Route first : routes) {
            for (Feature.Route then : routes) {
                Feature pair = new Feature.Before(first, then);
                for (int row = 0; !first.equals(then) && row < inputs.size(); row++) {
                    double value = pair.of(inputs.get(row));
                    if (value > 0) {
                        cells.computeIfAbsent(pair, feature -> new ArrayList<>())
                                .add(new Cell(row, value));
                    }
                }
            }
        }
        return cells;
    }
}
