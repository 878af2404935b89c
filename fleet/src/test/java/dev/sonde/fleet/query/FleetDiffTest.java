package dev.sonde.fleet.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FleetDiffTest {
    private final Random random = new Random(1);
    private long instances;
    private Store store;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        store = new Store(StoreOptions.of(folder), warning -> {});
    }

    @AfterEach
    void close() throws IOException {
        store.close();
    }

    private long about(double samples) {
        return Math.round(samples + Math.sqrt(samples) * random.nextGaussian());
    }

    /** Instances whose executions cost {@code speed} times as much, and in {@code Work.hot} {@code hot} times more. */
    private void run(
            String release,
            int count,
            int common,
            int rare,
            double speed,
            double hot,
            Consumer<FleetWire.Upload.Builder> conditions)
            throws IOException {
        int moved = release.equals("1") ? 0 : 3;
        for (int i = 0; i < count; i++) {
            Made made = new Made(release, instances++).with(conditions);
            Map.of("common", common, "rare", rare).entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(useCase -> {
                        double each = speed * useCase.getValue();
                        made.useCase(useCase.getKey(), useCase.getValue())
                                .step("Work.hot", useCase.getValue(), useCase.getValue(), 0, -1)
                                .samples(about(each), "Main.serve", "Work.hot:" + (10 + moved))
                                .samples(about(each * (2 * hot - 1)), "Main.serve", "Work.hot:" + (13 + moved))
                                .samples(about(4 * each), "Main.serve", "Work.parse")
                                .samples(about(4 * each), "Main.serve", "Work.render");
                    });
            store.append(made.build());
        }
    }

    private Comparison compare() throws IOException {
        return compare(UploadScope.of("shop", null), UploadScope.of("shop", null));
    }

    private Comparison compare(UploadScope before, UploadScope after) throws IOException {
        return Made.ask(store, fleet -> fleet.compare(before, after, DiffOptions.DEFAULT));
    }

    @Test
    void aTailAndAStatementAreRegressionsWithoutMoreCpu() throws IOException {
        for (int i = 0; i < 12; i++) {
            boolean isNew = i >= 6;
            store.append(new Made(isNew ? "2" : "1", i)
                    .with(upload -> upload.setStartEpochMillis(Made.START + (isNew ? 1 : 0)))
                    .useCase("stalls", 2000)
                    .slow(isNew ? about(40) : 1, 200_000_000)
                    .samples(about(200), "Main.serve")
                    .useCase("queries", 2000)
                    .samples(about(200), "Main.serve")
                    .statement(
                            "SELECT a", "Orders.list:41", isNew ? 20_000 : 2000, about(isNew ? 2000 : 200) * 1_000_000)
                    .build());
        }

        assertThat(compare().regressions())
                .extracting(
                        DiffFinding::useCase,
                        change -> change.timing().what(),
                        one -> one.source().line())
                .containsExactlyInAnyOrder(tuple("stalls", "p99", 0), tuple("queries", "SELECT a", 41));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86", "another"})
    void fastSelectsThatMultiplyComeBeforeTheMapper(String newHardware) throws IOException {
        for (int i = 0; i < 8; i++) {
            boolean isNew = i >= 4;
            long selects = 2000L * (isNew ? 42 : 3);
            store.append(new Made(isNew ? "2" : "1", i)
                    .with(upload -> upload.setHardware(isNew ? newHardware : "x86"))
                    .useCase("list", 2000)
                    .samples(about(400), "Orders.list")
                    .samples(about(isNew ? 560 : 40), "Orders.list", "Loader.load")
                    .statement("SELECT a", "Orders.list:41", selects, selects * 2000)
                    .build());
        }

        List<DiffFinding> regressions = compare().regressions();

        assertThat(regressions).extracting(DiffFinding::method).containsExactly("Orders.list", "Loader.load");
        assertThat(regressions.get(0).source().line()).isEqualTo(41);
        assertThat(regressions.get(0).timing().what()).isEqualTo("SELECT a");
        assertThat(regressions.get(0).timing().callsAfter()).isCloseTo(42, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"1, 5, 1", "5, 1, 0", "0.2, 1, 0"})
    void theCollectorIsJudgedByTheWorkAndNotByTheClock(double traffic, double effort, int regressions)
            throws IOException {
        for (int i = 0; i < 8; i++) {
            boolean isNew = i >= 4;
            long executions = Math.round(2000 * (isNew ? traffic : 1));
            store.append(new Made(isNew ? "2" : "1", i)
                    .useCase("list", executions)
                    .samples(about((double) executions), "Orders.list")
                    .useCase("", 60)
                    .samples(about(0.1 * executions * (isNew ? effort : 1)), ".WorkerThread::run")
                    .build());
        }

        assertThat(compare().regressions()).hasSize(regressions).allSatisfy(found -> {
            assertThat(found.place()).isEqualTo(DiffFinding.Place.GC);
            assertThat(found.change()).isCloseTo(0.4 / 1.1, within(0.05));
        });
    }

    /** Four instances with the same CPU time for each execution, of which the first {@code sampling} sample allocation. */
    private void allocate(String release, String useCase, int executions, double megabytes, int sampling)
            throws IOException {
        for (int i = 0; i < 4; i++) {
            Made made = new Made(release, instances++)
                    .useCase(useCase, executions)
                    .samples(about(executions), "Orders.list");
            if (i < sampling) {
                made.allocation(about(executions), "Orders.list")
                        .allocation(about((megabytes - 1) * executions), "Orders.list", "Rows.copy");
            }
            store.append(made.build());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"list", ""})
    void moreAllocationForTheSameWorkIsARegression(String useCase) throws IOException {
        allocate("1", useCase, 2000, 2, 4);
        allocate("2", useCase, 1000, 6, 4);

        Comparison report = compare();

        assertThat(report.regressions()).singleElement().satisfies(found -> {
            assertThat(found.place()).isEqualTo(DiffFinding.Place.ALLOC);
            assertThat(found.method()).isEqualTo("Rows.copy");
            assertThat(found.change()).isCloseTo(2, within(0.15));
        });
        assertThat(report.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 0", "false, 0, 1"})
    void oneInstanceASideMustUploadAllocationTogetherWithCpuTime(boolean together, int regressions, int unjudged)
            throws IOException {
        for (int i = 0; i < 12; i++) {
            int release = i < 6 ? 1 : 2;
            Made made = new Made("" + release, release).useCase("", 600);
            made.upload.setSequence(i);
            if (together || i % 2 == 0) {
                made.samples(about(2000), "Orders.list");
            }
            if (together || i % 2 == 1) {
                made.allocation(about(2000 * release * release), "Orders.list");
            }
            store.append(made.build());
        }

        Comparison report = compare();

        assertThat(report.regressions())
                .hasSize(regressions)
                .allMatch(found -> found.place() == DiffFinding.Place.ALLOC);
        assertThat(report.warnings())
                .filteredOn(warning -> warning.startsWith("Allocation was not judged"))
                .hasSize(unjudged);
    }

    @Test
    void moreAllocationFromMoreTrafficIsNoRegression() throws IOException {
        allocate("1", "list", 1000, 2, 4);
        allocate("2", "list", 5000, 2, 4);

        Comparison report = compare();

        assertThat(report.regressions()).isEmpty();
        assertThat(report.useCases().get(0).allocation().before()).isCloseTo(2e6, within(1e5));
        assertThat(report.useCases().get(0).allocation().after()).isCloseTo(2e6, within(1e5));
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 4", "1, 4", "4, 1"})
    void allocationThatManyInstancesDidNotSampleIsSaidToBeUnjudged(int before, int after) throws IOException {
        allocate("1", "list", 2000, 2, before);
        allocate("2", "list", 2000, 2, after);

        Comparison report = compare();

        assertThat(report.regressions()).isEmpty();
        assertThat(report.useCases().get(0).allocation()).isNull();
        assertThat(report.warnings()).singleElement().asString().startsWith("Allocation was not judged");
    }

    @Test
    void equalSlowdownsAreRankedByPresentFrequencyAndLocatedInMovedLines() throws IOException {
        run("1", 6, 200, 800, 1, 1, upload -> {});
        run("2", 6, 800, 200, 1, 2, upload -> upload.setStartEpochMillis(Made.START + 1));

        Comparison report = compare();

        assertThat(report.regressions())
                .extracting(
                        DiffFinding::useCase,
                        DiffFinding::method,
                        one -> one.source().line(),
                        one -> one.calls().reason())
                .containsExactly(
                        tuple("common", "Work.hot", 16, DiffFinding.Reason.COST_PER_CALL),
                        tuple("rare", "Work.hot", 16, DiffFinding.Reason.COST_PER_CALL));
        assertThat(report.regressions().get(0).change()).isCloseTo(0.2, within(0.02));
        assertThat(report.regressions().get(0).size().impact()).isCloseTo(0.16, within(0.02));
        assertThat(report.regressions().get(0).source().line()).isEqualTo(16);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hardware", "processors", "jdk", "age", "cohort"})
    void aShiftToWorseConditionsIsNotBlamedOnCode(String what) throws IOException {
        Consumer<FleetWire.Upload.Builder> worse = upload -> {
            switch (what) {
                case "hardware" -> upload.setHardware("old");
                case "processors" -> upload.setProcessors(1);
                case "jdk" -> upload.setJdk("17");
                case "age" -> upload.setAgeMillis(0);
                default -> upload.setCohort("large accounts");
            }
        };
        run("1", 14, 800, 200, 1, 1, upload -> {});
        run("1", 2, 800, 200, 2, 3, worse);
        run("2", 2, 200, 800, 1, 1, upload -> {});
        run("2", 14, 200, 800, 2, 3, worse);

        Comparison report = compare();

        assertThat(report.regressions()).isEmpty();
        assertThat(report.useCases())
                .allSatisfy(
                        useCase -> assertThat(useCase.perOperation().change()).isCloseTo(0, within(0.04)));
    }

    @Test
    void startUpIsLeftOutWhereThereAreWarmerData() throws IOException {
        for (String release : List.of("1", "2")) {
            run(release, 4, 800, 200, 1, 1, upload -> {});
            run(release, 4, 80, 20, 10, release.equals("1") ? 1 : 5, upload -> upload.setAgeMillis(0));
        }

        assertThat(compare().regressions()).isEmpty();
    }

    @Test
    void freshJvmsAgainstWarmOnesGiveNoVerdict() throws IOException {
        run("1", 4, 800, 200, 1, 1, upload -> {});
        run("2", 4, 800, 200, 3, 3, upload -> upload.setAgeMillis(0));

        Comparison report = compare();

        assertThat(report.passed()).isTrue();
        assertThat(report.sides().unconfirmed()).isNotEmpty();
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("no JVMs of the same age"));
    }

    @ParameterizedTest
    @CsvSource({"1.3, 0", "4, 2"})
    void onWhollyOtherMachinesOnlyAGreatChangeCounts(double hot, int regressions) throws IOException {
        run("1", 4, 800, 200, 1, 1, upload -> {});
        run("2", 4, 800, 200, 2, hot, upload -> upload.setHardware("old"));

        assertThat(compare().regressions())
                .hasSize(regressions)
                .allMatch(change -> change.method().equals("Work.hot"));
    }

    @Test
    void cohortsAndTimesCanBeSides() throws IOException {
        Instant noon = Instant.ofEpochMilli(Made.START + 1000);
        run("1", 4, 800, 200, 1, 1, upload -> upload.setCohort("stable"));
        run("1", 4, 800, 200, 1, 2, upload -> upload.setCohort("beta").setStartEpochMillis(noon.toEpochMilli()));

        assertThat(compare(
                                new UploadScope("shop", null, "stable", null, null, null),
                                new UploadScope("shop", null, "beta", null, null, null))
                        .regressions())
                .hasSize(2);
        assertThat(compare(
                                new UploadScope("shop", null, null, null, noon, null),
                                new UploadScope("shop", null, null, null, null, noon))
                        .improvements())
                .hasSize(2);
        assertThatThrownBy(this::compare).hasMessageContaining("has no release before 1");
    }
}
