package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.hook.HookPoint;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

class ShapeWordsTest {
    private static final Counting.Kind NO_COUNTERS = (page, type) -> (method, index) -> {};

    private final PlannedPoints planned = new PlannedPoints(Wire.Plan.newBuilder()
            .setOutcalls(true)
            .addAllMetrics(List.of("library.jdbc.time", "library.pool.wait"))
            .addUseCaseMethods("shop.Jobs.nightly")
            .build());
    private final List<HookPoint> points = planned.in("", false, true);
    private final ShapeWords words = new ShapeWords(points);

    private static List<String> hookedMethods(ClassWeave weave) {
        ClassNode woven = new ClassNode();
        if (weave.bytes() != null) {
            new ClassReader(weave.bytes()).accept(woven, 0);
        }
        return woven.methods.stream()
                .filter(method -> Stream.of(method.instructions.toArray())
                        .anyMatch(node -> node instanceof MethodInsnNode call && call.owner.endsWith("bridge/Probes")))
                .map(method -> method.name + method.desc)
                .toList();
    }

    /** The JDK's modules stand in for libraries: they have executors, callers of tasks, and row sets that prepare statements. */
    @Test
    void mostClassesAreRejectedAndNoMethodLosesItsHook() throws IOException {
        int all = 0;
        int parsed = 0;
        int hooked = 0;
        for (String module : List.of("java.sql.rowset", "java.net.http", "jdk.httpserver", "java.xml")) {
            try (Stream<Path> files =
                    Files.walk(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("modules", module))) {
                for (Path file :
                        files.filter(one -> one.toString().endsWith(".class")).toList()) {
                    byte[] bytes = Files.readAllBytes(file);
                    all++;
                    parsed += words.mayBeIn(bytes) ? 1 : 0;
                    List<String> withAllParsed = hookedMethods(ClassWeave.of(bytes, points, 0, NO_COUNTERS));
                    assertThat(hookedMethods(ClassWeave.of(bytes, points, -1, NO_COUNTERS)))
                            .isEqualTo(withAllParsed);
                    if (!withAllParsed.isEmpty()) {
                        hooked++;
                        assertThat(words.mayBeIn(bytes)).as("%s", file).isTrue();
                    }
                }
            }
        }

        assertThat(hooked).isGreaterThan(10);
        assertThat(parsed).isLessThan(all / 10);
    }

    @Test
    void aClassWhoseNameGivesItPointsIsNeverRejected() {
        assertThat(words.standFor(planned.in("shop/Cart", false, true))).isTrue();
        for (String name : List.of(
                "shop/Jobs",
                "dev/sonde/api/Link",
                "io/r2dbc/h2/H2Batch",
                "org/apache/catalina/core/StandardEngineValve")) {
            assertThat(words.standFor(planned.in(name, false, true))).as(name).isFalse();
        }
    }
}
