package dev.sonde.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Event;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Comparisons in which little is unchanged. Their counts are modelled on recordings of Spring and AssertJ. */
class LargeChangesTest {
    /** A line is a path and its samples in each run; the operations of each run come first. */
    private static Comparison compare(String table) {
        List<String[]> rows = table.lines().map(line -> line.split(" +")).toList();
        List<ComparedRun> runs = IntStream.rangeClosed(1, 6)
                .mapToObj(run -> {
                    ComparedRunReader reader = new ComparedRunReader(Duration.ZERO);
                    reader.operations("u", Double.parseDouble(rows.get(0)[run]));
                    rows.stream()
                            .skip(1)
                            .filter(row -> !row[run].equals("0"))
                            .forEach(row -> reader.weighted(
                                    Event.CPU, "u", Simulation.stack(row[0]), 1e7 * Double.parseDouble(row[run]), 1e7));
                    return reader.finish("run", Simulation.info(Map.of()));
                })
                .toList();
        return Diff.compare(runs.subList(0, 3), runs.subList(3, 6), DiffOptions.DEFAULT);
    }

    @Test
    void aBodyThatMovedIntoANewCalleeIsNoImprovement() {
        Comparison result = compare("""
                operations               58924 73139 7777 17712 20525 59362
                handle                   18    12    5    7     6     8
                handle;parse             324   233   80   8     0     1
                handle;parse;init        83    49    45   0     1     1
                handle;parse;init;check  92    138   117  0     0     0
                handle;parse;hasLength   8     4     0    2     0     8
                handle;parse;cached      0     0     0    336   181   517
                main                     2     1     0    16    4     3
                """);

        assertThat(result.improvements()).isEmpty();
        assertThat(result.regressions()).isEmpty();
        assertThat(result.moved()).contains("app.App.parse", "app.App.cached");
    }

    @Test
    void thirtyTimesIsOneCauseWithAnIntervalLikeThatOfTheTotal() {
        Comparison result = compare("""
                operations                                     6000 5200 6900 200 230 175
                compare;introspect                             200  190  210  14  12  16
                compare;format                                 90   95   85   8   9   7
                compare;begin;java.lang.ClassLoader.loadClass  11   10   11   12  11  12
                compare;locate                                 20   22   18   1   0   1
                compare;locate;parents                         0    0    0    290 300 280
                """);

        assertThat(result.improvements()).isEmpty();
        assertThat(result.regressions()).extracting(DiffFinding::method).containsExactly("app.App.parents");
        DiffFinding found = result.regressions().get(0);
        Comparison.PerOperation measured = result.useCases().get(0).perOperation();
        assertThat(found.change() / measured.change()).isCloseTo(1, within(0.1));
        assertThat(found.size().low()).isGreaterThan(0.8 * measured.low());
        assertThat(found.size().high()).isLessThan(measured.high());
    }

    @Test
    void aSecondCauseIsNotTakenForTheUnchangedRest() {
        Comparison result = compare("""
                operations             6000 4500 8000 60  80  45
                handle                 555  560  550  6   5   7
                handle;load            31   30   33   0   0   0
                handle;load;row        32   31   31   0   0   0
                handle;load;row;audit  0    0    0    92  88  95
                handle;render          11   12   10   522 530 515
                """);

        assertThat(result.improvements()).isEmpty();
        assertThat(result.regressions())
                .extracting(DiffFinding::method)
                .containsExactly("app.App.render", "app.App.audit");
        assertThat(result.regressions().get(1).change()).isCloseTo(275 * 100 / 1886.0, within(0.01));
    }

    @Test
    void aCalleeThatIsReachedThroughANewMethodIsNoImprovement() {
        Comparison result = compare("""
                operations                 6000 5900 6100 1500 1480 1520
                handle                     450  460  440  112  115  110
                handle;list                10   12   8    3    2    3
                handle;list;sort           60   55   65   15   14   16
                handle;list;sort;key       80   85   75   0    0    0
                handle;list;page           0    0    0    450  460  440
                handle;list;page;sort;key  0    0    0    20   21   19
                """);

        assertThat(result.improvements()).isEmpty();
        assertThat(result.regressions()).extracting(DiffFinding::method).containsExactly("app.App.page");
        assertThat(result.regressions().get(0).change()).isCloseTo(3, within(0.1));
    }

    @Test
    void whereBothMethodsGrewBothAreNamed() {
        Comparison result = compare("""
                operations      6000 5900 6100 300 305 295
                compare;first   300  310  290  540 550 530
                compare;second  300  290  310  60  55  65
                """);

        assertThat(result.regressions())
                .extracting(DiffFinding::method)
                .containsExactly("app.App.first", "app.App.second");
        assertThat(result.regressions()).extracting(DiffFinding::place).containsOnly(DiffFinding.Place.SELF);
    }

    @Test
    void aNewMethodWithSamplesBeforeIsSaidToReplaceOthers() {
        Comparison result = compare("""
                operations     600 590 610 600 610 590
                handle;other   500 510 490 500 490 510
                handle;former  250 260 240 0   0   0
                handle;latter  0   0   0   530 520 540
                """);

        DiffFinding found = result.regressions().get(0);
        assertThat(found.method() + " " + found.samplesBefore()).isEqualTo("app.App.latter 750");
        assertThat(found.place()).hasToString("REPLACED");
    }
}
