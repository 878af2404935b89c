package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.export.PprofExport;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.summary.Totals;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.GoPprof;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Go's own pprof reads what Sonde writes, and finds the same totals. */
class PprofExportIT {
    private static GoPprof pprof;

    @TempDir
    Path folder;

    @BeforeAll
    static void findPprof() throws Exception {
        pprof = new GoPprof();
    }

    private Path write(PprofExport export, ProfileInfo info, Event event) throws IOException {
        Path file = folder.resolve("out.pb.gz");
        try (OutputStream out = Files.newOutputStream(file)) {
            export.write(info, event, out);
        }
        return file;
    }

    /** By {@code type/unit}. */
    private static Map<String, Long> totals(String raw) {
        List<String> lines = raw.lines()
                .dropWhile(line -> !line.equals("Samples:"))
                .takeWhile(line -> !line.equals("Locations"))
                .toList();
        String[] types = lines.get(1).replace("[dflt]", "").split(" ", -1);
        Map<String, Long> totals = new HashMap<>();
        lines.stream().filter(line -> line.matches("[ \\d]+:[ \\d]*")).forEach(line -> {
            String[] values = line.substring(0, line.indexOf(':')).strip().split(" +", -1);
            for (int i = 0; i < types.length; i++) {
                totals.merge(types[i], Long.valueOf(values[i]), Long::sum);
            }
        });
        return totals;
    }

    @ParameterizedTest
    @ValueSource(strings = {"jfr", "pprof", "collapsed", "perf-script"})
    void theSharedSamplesKeepTheirTotals(String format) throws Exception {
        Path samples = Build.ROOT.resolveSibling("shared/samples").resolve(format);
        assumeTrue(Files.isDirectory(samples), "the shared samples are not beside the project");
        try (Stream<Path> files = Files.list(samples)) {
            assertThat(files).isNotEmpty().allSatisfy(file -> {
                Totals ours = new Totals();
                PprofExport export = new PprofExport();
                ProfileInfo info = Profiles.read(file, sample -> {
                    ours.sample(sample);
                    export.sample(sample);
                });
                Event first =
                        info.events().isEmpty() ? Event.CPU : info.events().get(0);
                Map<String, Long> theirs = totals(pprof.run(write(export, info, first), "-raw"));
                for (Event event : info.events()) {
                    assertThat((double) theirs.getOrDefault(event.name() + "/" + event.unit(), 0L))
                            .as("%s of %s", event, file)
                            .isCloseTo(ours.summary(event).total(), within(1.0));
                }
            });
        }
    }

    @Test
    void countsLinesLabelsAndTheDefaultArrive() throws Exception {
        Stack stack = new Stack(List.of(
                new Frame(new Method("shop.Cart", "<init>", "(I)V"), 42, 0, FrameType.JAVA),
                new Frame(new Method("shop.Main", "main", "()V"), 7, 0, FrameType.JAVA)));
        PprofExport export = new PprofExport();
        export.sample(new Sample(Event.CPU, stack, "worker-1", "GET /cart", 0, 0, 3, 30e6));
        export.sample(new Sample(Event.CPU, Stack.EMPTY, "worker-2", "", 0, 0, 1, 10e6));
        export.sample(new Sample(Event.ALLOC, stack, "worker-1", "GET /cart", 0, 0, 2, 4096));
        ProfileInfo info = new ProfileInfo(
                "sonde", 0, 0, List.of(Event.CPU, Event.ALLOC), Map.of(), Map.of("shop.Cart", "Cart.java"), List.of());
        Path file = write(export, info, Event.CPU);
        assertThat(totals(pprof.run(file, "-raw")))
                .isEqualTo(Map.of(
                        "samples/count", 4L,
                        "cpu/nanoseconds", 40_000_000L,
                        "alloc_samples/count", 2L,
                        "alloc/bytes", 4096L));
        assertThat(pprof.run(file, "-top", "-lines", "-tagfocus=useCase=GET /cart", "-tagignore=thread=worker-2"))
                .contains("Type: cpu")
                .containsPattern("30ms +75.00% .* shop.Cart.<init> Cart.java:42");
        assertThat(pprof.run(file, "-tags")).contains("worker-1", "worker-2");
    }
}
