package dev.sonde.profile.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Loaded;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;
import one.profiler.AsyncProfiler;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutStacksTest {
    @ParameterizedTest
    @CsvSource({
        "flight-recorder,stackdepth=2048",
        "'event=cpu,jstackdepth=64',jstackdepth",
        "'event=wall,interval=5ms,cstack=fp,jstackdepth=64',jstackdepth"
    })
    void cutStacksAreMarkedAndCounted(String sampler, String remedy, @TempDir Path folder) throws Exception {
        Path file = folder.resolve("deep.jfr");
        ChildJvm.run(ChildJvm.THIS_JDK, folder, Deep.class.getName(), file.toString(), sampler);
        Loaded profile = Loaded.from(file);

        List<Sample> cut = profile.samples().stream()
                .filter(sample -> Loaded.names(sample).contains("[truncated]"))
                .toList();
        assertThat(profile.samples())
                .filteredOn(sample -> depthOf(sample, "deep") > 50)
                .isNotEmpty()
                .allMatch(sample -> cut.contains(sample) || depthOf(sample, "main") > 0);
        assertThat(cut).isNotEmpty().noneMatch(sample -> depthOf(sample, "shallow") > 0);
        assertThat(profile.samples()).anyMatch(sample -> depthOf(sample, "shallow") > 0);
        assertThat(profile.info().warnings())
                .filteredOn(warning -> warning.contains("[truncated]"))
                .singleElement()
                .asString()
                .contains(" " + cut.stream().mapToLong(Sample::count).sum() + " samples", remedy);
    }

    private static long depthOf(Sample sample, String method) {
        return Loaded.names(sample).stream()
                .filter((Deep.class.getName() + "." + method)::equals)
                .count();
    }

    static final class Deep {
        static volatile double sink;

        private Deep() {}

        public static void main(String[] args) throws Exception {
            if (!args[1].equals("flight-recorder")) {
                AsyncProfiler.getInstance().execute("start,jfr," + args[1] + ",file=" + args[0]);
                deep(80);
                shallow();
                AsyncProfiler.getInstance().execute("stop");
                return;
            }
            try (Recording recording = new Recording()) {
                recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(5));
                recording.start();
                deep(80);
                shallow();
                recording.dump(Path.of(args[0]));
            }
        }

        private static void deep(int levels) {
            if (levels > 0) {
                deep(levels - 1);
            } else {
                compute();
            }
        }

        private static void shallow() {
            compute();
        }

        private static void compute() {
            for (int i = 0; i < 40_000_000; i++) {
                sink = Math.sqrt(i);
            }
        }
    }
}
