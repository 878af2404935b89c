package dev.sonde.diff;

import static dev.sonde.diff.Simulation.runs;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Plants changes of known size in simulated programs, and holds the verdicts against them. The programs are saturated,
 * so a large change leaves few samples for the rest. With {@code -Dtrials=N} it runs more, and prints its figures.
 */
class PlantedChangesTest {
    private static final int TRIALS = Integer.getInteger("trials", 25);
    private static final List<Double> SIZES = List.of(0.02, 0.05, 0.2, 1.0, 3.0, 9.0, 29.0, 99.0);
    private static final String HOT = "main;handle;service0;hot";

    private enum Kind {
        OWN_CODE,
        NEW_CALLEE,
        /** The body of a method moves into a new callee, and is slower there. */
        MOVED_BODY,
        /** Two methods, with two thirds and one third of the change. */
        TWO_CAUSES,
        EVEN
    }

    /** @param planted the change by the method that may be blamed for it */
    private record Trial(Kind kind, double size, Map<String, Double> planted, Comparison result) {
        List<DiffFinding> findings() {
            return Stream.concat(result.regressions().stream(), result.improvements().stream())
                    .toList();
        }

        List<DiffFinding> right() {
            return findings().stream()
                    .filter(one -> one.change() > 0 && planted.containsKey(one.method()))
                    .toList();
        }

        long covered() {
            return right().stream()
                    .filter(one -> one.size().low() <= planted.get(one.method())
                            && planted.get(one.method()) <= one.size().high())
                    .count();
        }

        boolean foundAll() {
            return right().size() >= (kind == Kind.TWO_CAUSES ? 2 : 1);
        }

        boolean blamesUnchanged() {
            return findings().size() > right().size();
        }

        /** Whether the sum of the findings is within the interval of the measured change, give or take two points. */
        boolean addsUp() {
            Comparison.PerOperation measured = result.useCases().get(0).perOperation();
            double sum = findings().stream().mapToDouble(DiffFinding::change).sum();
            return measured == null || (measured.low() - 0.02 <= sum && sum <= measured.high() + 0.02);
        }
    }

    private static final List<Trial> CHANGED = new ArrayList<>();
    private static final List<Trial> UNCHANGED = new ArrayList<>();

    @BeforeAll
    static void plant() {
        Random random = new Random(1);
        for (Kind kind : Kind.values()) {
            for (double size : SIZES) {
                for (int i = 0; i < TRIALS; i++) {
                    CHANGED.add(trial(kind, size, random));
                }
            }
        }
        for (int i = 0; i < 24 * TRIALS; i++) {
            UNCHANGED.add(trial(i % 2 == 0 ? Kind.OWN_CODE : Kind.MOVED_BODY, 0, random));
        }
        if (Integer.getInteger("trials") != null) {
            print(CHANGED, trial -> "%-10s %5.2f".formatted(trial.kind, trial.size));
            print(CHANGED, trial -> trial.kind.name());
            print(CHANGED, trial -> "%5.2f".formatted(trial.size));
            print(CHANGED, trial -> "all changed");
            print(UNCHANGED, trial -> "unchanged " + trial.kind);
        }
    }

    private static Trial trial(Kind kind, double size, Random random) {
        double hot = List.of(1.0, 10.0, 50.0, 300.0).get(random.nextInt(4));
        double speedVariation = List.of(0.02, 0.1, 0.2).get(random.nextInt(3));
        double intervalMillis = List.of(1.0, 5.0).get(random.nextInt(2));
        int runs = List.of(3, 3, 5).get(random.nextInt(3));
        boolean counted = kind == Kind.EVEN || random.nextInt(4) > 0;
        Simulation before = Simulation.shop().set(HOT, hot);
        Simulation after = Simulation.shop().set(HOT, hot);
        double extra = size * before.totalMillis();
        Map<String, Double> planted = switch (kind) {
            case OWN_CODE -> {
                after.set(HOT, hot + extra);
                yield Map.of("app.App.hot", size);
            }
            case NEW_CALLEE -> {
                after.set(HOT + ";fresh", extra);
                yield Map.of("app.App.fresh", size);
            }
            case MOVED_BODY -> {
                before.set(HOT, 0.6 * hot).set(HOT + ";check", 0.4 * hot);
                after.set(HOT, 0.02 * hot).set(HOT + ";body", 0.58 * hot + extra);
                after.set(HOT + ";body;check", 0.4 * hot);
                yield Map.of("app.App.body", size, "app.App.hot", size);
            }
            case TWO_CAUSES -> {
                after.set(HOT, hot + 2 * extra / 3).set("main;handle;service2;leaf2", 2.6 + extra / 3);
                yield Map.of("app.App.hot", 2 * size / 3, "app.App.leaf2", size / 3);
            }
            case EVEN -> {
                after.scale("", 1 + size);
                yield Map.of("app.App.handle", size);
            }
        };
        for (Simulation side : List.of(before, after)) {
            side.saturated = true;
            side.seconds = 1;
            side.speedVariation = speedVariation;
            side.intervalMillis = intervalMillis / 4;
            side.counted = counted;
            if (size == 0) {
                side.megabytes.put("order", 20.0);
                side.collectorMillisPerMegabyte = 1;
            }
        }
        Comparison result = Diff.compare(
                runs(runs, random.nextLong(), run -> before),
                runs(runs, random.nextLong(), run -> after),
                DiffOptions.DEFAULT);
        return new Trial(kind, size, size == 0 ? Map.of() : planted, result);
    }

    private static double coverage(List<Trial> trials) {
        return (double) trials.stream().mapToLong(Trial::covered).sum()
                / trials.stream().mapToLong(trial -> trial.right().size()).sum();
    }

    private static double share(List<Trial> trials, Predicate<Trial> condition) {
        return (double) trials.stream().filter(condition).count() / trials.size();
    }

    private static Map<String, List<Trial>> by(List<Trial> trials, Function<Trial, String> group) {
        return trials.stream().collect(Collectors.groupingBy(group, TreeMap::new, Collectors.toList()));
    }

    private static void print(List<Trial> all, Function<Trial, String> group) {
        by(all, group)
                .forEach((name, trials) -> System.out.printf(
                        Locale.ROOT,
                        "%-20s %5d trials: found %5.1f%%, covered %5.1f%%, blamed unchanged code %5.2f%%, added up %5.1f%%%n",
                        name,
                        trials.size(),
                        100 * share(trials, Trial::foundAll),
                        100 * coverage(trials),
                        100 * share(trials, Trial::blamesUnchanged),
                        100 * share(trials, Trial::addsUp)));
    }

    @Test
    void intervalsCoverThePlantedChange() {
        assertThat(coverage(CHANGED)).isGreaterThanOrEqualTo(0.92);
        by(CHANGED, trial -> trial.size < 1 ? "small" : trial.size < 9 ? "large" : "vast")
                .forEach((name, trials) -> assertThat(coverage(trials)).as(name).isGreaterThanOrEqualTo(0.92));
    }

    @Test
    void unchangedCodeIsReportedNoMoreOftenThanStated() {
        double rate = DiffOptions.DEFAULT.falseDiscoveryRate();
        assertThat(share(UNCHANGED, Trial::blamesUnchanged)).isLessThanOrEqualTo(rate);
        double findings =
                CHANGED.stream().mapToInt(trial -> trial.findings().size()).sum();
        double right = CHANGED.stream().mapToInt(trial -> trial.right().size()).sum();
        assertThat(1 - right / findings).isLessThanOrEqualTo(rate);
    }

    @Test
    void findingsAddUpToTheMeasuredChange() {
        List<Trial> reported =
                CHANGED.stream().filter(trial -> !trial.findings().isEmpty()).toList();
        assertThat(share(reported, Trial::addsUp)).isGreaterThanOrEqualTo(0.92);
    }

    @Test
    void everyCauseOfTenTimesOrMoreIsFound() {
        List<Trial> vast = CHANGED.stream().filter(trial -> trial.size >= 9).toList();
        assertThat(share(vast, Trial::foundAll)).isGreaterThanOrEqualTo(0.97);
    }
}
