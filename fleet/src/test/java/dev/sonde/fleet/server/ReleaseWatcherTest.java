package dev.sonde.fleet.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.ComparedRunReader;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.Diff;
import dev.sonde.diff.DiffOptions;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.random.RandomDataGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Simulates a collector that compares two releases while the uploads of the new one arrive. */
class ReleaseWatcherTest {
    private static final int PAIRS = Integer.getInteger("pairs", 200);
    /** A comparison then takes no time, and needs no rest. */
    private static final Clock STILL = Clock.fixed(Instant.ofEpochMilli(Made.START), ZoneOffset.UTC);

    private static final int INSTANCES = 6;
    private static final int UPLOADS = 60;
    private static final int ROWS_OF_AN_UPLOAD = 50;
    private static final List<Stack> METHODS = IntStream.range(0, 4)
            .mapToObj(i -> new Stack(List.of(new Frame(new Method("app.App", "m" + i, ""), 0, 0, FrameType.JAVA))))
            .toList();

    /** The samples of each instance's methods so far. The machine's speed varies by 20% between uploads. */
    private static final class Release {
        private final double[][] samples = new double[INSTANCES][METHODS.size()];
        private int uploads;

        void upload(RandomDataGenerator random, double firstMethod) {
            uploads++;
            for (double[] instance : samples) {
                double speed = Math.exp(0.2 * random.nextGaussian());
                for (int method = 0; method < instance.length; method++) {
                    instance[method] += random.nextPoisson(20 * speed * (method == 0 ? firstMethod : 1));
                }
            }
        }

        List<ComparedRun> runs() {
            List<ComparedRun> runs = new ArrayList<>();
            for (double[] instance : samples) {
                ComparedRunReader reader = new ComparedRunReader(Duration.ZERO);
                reader.operations("u", uploads);
                for (int method = 0; method < instance.length; method++) {
                    reader.weighted(Event.CPU, "u", METHODS.get(method), instance[method], 1);
                }
                runs.add(reader.finish(
                        "run", new ProfileInfo("fleet", 0, 0, List.of(Event.CPU), Map.of(), Map.of(), List.of())));
            }
            return runs;
        }
    }

    private static boolean alarms(int seed, double firstMethod, IntPredicate looksAfter, DiffOptions options) {
        RandomDataGenerator random = new RandomDataGenerator(seed);
        Release old = new Release();
        IntStream.range(0, UPLOADS).forEach(i -> old.upload(random, 1));
        List<ComparedRun> before = old.runs();
        Release current = new Release();
        for (int uploads = 1; uploads <= UPLOADS; uploads++) {
            current.upload(random, firstMethod);
            if (looksAfter.test(uploads)
                    && !Diff.compare(before, current.runs(), options).passed()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDue(int uploads) {
        long rows = (long) INSTANCES * ROWS_OF_AN_UPLOAD;
        return ComparisonSchedule.at(uploads * rows) > ComparisonSchedule.at((uploads - 1) * rows);
    }

    @Test
    void allLooksAtUnchangedCodeTogetherKeepTheStatedRate() {
        assertThat(IntStream.range(0, PAIRS)
                        .filter(seed -> alarms(seed, 1, ReleaseWatcherTest::isDue, ComparisonSchedule.OPTIONS)))
                .hasSizeLessThanOrEqualTo(PAIRS / 100);
    }

    @Test
    void theCollectorsLooksShareOneRate(@TempDir Path folder) throws IOException {
        Set<Comparison> reports = Collections.newSetFromMap(new IdentityHashMap<>());
        try (Store store = new Store(
                new StoreOptions(folder, null, StoreOptions.QUERY_LIMIT, StoreOptions.MEMORY_BYTES, null, STILL),
                warning -> {})) {
            ReleaseWatcher watch = new ReleaseWatcher(store, notice -> {});
            for (int i = 0; i < 12; i++) {
                store.append(new Made(i < 3 ? "1" : "2", i)
                        .useCase("u", 100)
                        .samples(500, "A.run")
                        .samples(2000, "B.run")
                        .build());
                store.flush();
                watch.step();
                watch.verdicts().forEach(verdict -> reports.add(verdict.report()));
            }
        }

        assertThat(reports).hasSizeBetween(5, 8);
        assertThat(reports.stream().mapToDouble(one -> one.basis().fdr()).sum()).isLessThan(0.01);
    }

    /** Shows that the simulation can raise false alarms. */
    @Test
    void lookingAfterEveryUploadAtTheUsualRateWouldNot() {
        assertThat(IntStream.range(0, PAIRS)
                        .filter(seed -> alarms(seed, 1, uploads -> true, DiffOptions.DEFAULT))
                        .limit(PAIRS / 100 + 1))
                .hasSize(PAIRS / 100 + 1);
    }

    @Test
    void aRegressionOfTenPerCentIsStillFound() {
        assertThat(IntStream.range(0, 20)
                        .filter(seed -> alarms(seed, 1.4, ReleaseWatcherTest::isDue, ComparisonSchedule.OPTIONS)))
                .hasSize(20);
    }
}
