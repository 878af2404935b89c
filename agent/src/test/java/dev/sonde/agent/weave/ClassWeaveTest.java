package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.bridge.Hooks;
import dev.sonde.agent.bridge.Probes;
import dev.sonde.wire.Wire;
import java.io.InputStream;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Woven classes are defined in a loader of their own, where the JVM verifies them. */
class ClassWeaveTest {
    private long[] counters;
    private ClassWeave weave;

    public static class Shapes extends Exception implements IntUnaryOperator {
        public Shapes(int n) {
            super(n > 0 ? "positive" : "other");
        }

        @Override
        public int applyAsInt(int n) {
            return (int) wide(n, 0.5) + guarded(0) + guarded(n) + switches(n);
        }

        static double wide(long n, double step) {
            double sum = 0;
            for (long i = 0; i < n; i++) {
                sum += step;
            }
            return sum;
        }

        static int guarded(int n) {
            int result = 0;
            try {
                result = 8 / n;
            } catch (ArithmeticException e) {
                result = -1;
            } finally {
                result += n > 1 ? 10 : 20;
            }
            return result;
        }

        static int switches(int n) {
            int dense = switch (n) {
                case 3 -> 1;
                case 4 -> 2;
                case 5 -> 3;
                default -> 4;
            };
            return switch (n) {
                case 4 -> dense;
                case 4000 -> 7;
                default -> 9;
            };
        }
    }

    @AfterEach
    void uninstall() {
        Probes.install(null);
    }

    @ParameterizedTest
    @ValueSource(ints = {Opcodes.V1_5, Opcodes.V1_6, Opcodes.V1_8, Opcodes.V17})
    void countsEveryShapeOfCodeAndKeepsItsResult(int version) throws Exception {
        ClassNode node = new ClassNode();
        try (InputStream in = Shapes.class.getResourceAsStream("ClassWeaveTest$Shapes.class")) {
            new ClassReader(in).accept(node, version < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0);
        }
        node.version = version;
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);

        Object woven = define(writer.toByteArray()).getConstructor(int.class).newInstance(1);

        assertThat(((IntUnaryOperator) woven).applyAsInt(4)).isEqualTo(2 + 19 + 12 + 2);
        assertThat(counts("<init>")).containsExactly(1, 1);
        assertThat(counts("wide")).containsExactly(1, 5);
        assertThat(counts("guarded")).containsExactly(2, 2);
        assertThat(counts("switches")).containsExactly(1, 2);

        Object flowing = define(writer.toByteArray(), ClassWeave.Counts.FLOW)
                .getConstructor(int.class)
                .newInstance(1);

        assertThat(((IntUnaryOperator) flowing).applyAsInt(4)).isEqualTo(2 + 19 + 12 + 2);
        // The entry; the loop's test, before and after; the jump back.
        assertThat(flow("wide")).containsExactly(1, 5, 4, 4);
        // The entry; each switch's default and cases; between them, the jumps out of the first.
        assertThat(flow("switches")).containsExactly(1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0);
    }

    @Test
    void leavesAloneOnlyTheMethodsThatWouldCrossALimit() throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, "Sizes", null, "java/lang/Object", null);
        List<Integer> sizes = List.of(100, 7_996, 9_000, 65_532);
        for (int size : sizes) {
            MethodVisitor method =
                    writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "m" + size, "()V", null, null);
            for (int i = 0; i < size - 5; i++) {
                method.visitInsn(Opcodes.NOP);
            }
            Label end = new Label();
            method.visitInsn(Opcodes.ICONST_0);
            method.visitJumpInsn(Opcodes.IFEQ, end);
            method.visitLabel(end);
            method.visitInsn(Opcodes.RETURN);
            method.visitMaxs(0, 0);
        }
        Class<?> woven = define(writer.toByteArray());
        for (int size : sizes) {
            woven.getMethod("m" + size).invoke(null);
        }

        assertThat(weave.leftAlone()).containsOnlyKeys("m7996()V", "m65532()V");
        assertThat(counters).containsExactly(1, 1, 0, 0, 1, 1, 0, 0);
    }

    private Class<?> define(byte[] original) {
        return define(original, ClassWeave.Counts.CALLS_AND_BRANCHES);
    }

    private Wire.WovenClass.Builder described() {
        Wire.WovenClass.Builder woven = Wire.WovenClass.newBuilder();
        weave.counts().describeTo(woven);
        return woven;
    }

    private long[] flow(String name) {
        List<Integer> methods = described().getCounterMethodsList();
        return IntStream.range(0, methods.size())
                .filter(i -> weave.node().methods.get(methods.get(i)).name.equals(name))
                .mapToLong(i -> counters[2 * i])
                .toArray();
    }

    private Class<?> define(byte[] original, ClassWeave.Counts kind) {
        weave = ClassWeave.of(original, HandOverPoints.in("", false), 3, kind);
        counters =
                new long[2 * Math.max(weave.node().methods.size(), described().getCounterMethodsCount())];
        Probes.install(new Hooks() {
            @Override
            protected long[] missed(int page, int size, int index) {
                assertThat(List.of(page, size)).containsExactly(3, counters.length);
                counters[index]++;
                return counters;
            }
        });
        return new ClassLoader(getClass().getClassLoader()) {
            Class<?> define() {
                return defineClass(null, weave.bytes(), 0, weave.bytes().length);
            }
        }.define();
    }

    private long[] counts(String name) {
        int index = weave.node().methods.stream()
                .map(method -> method.name)
                .toList()
                .indexOf(name);
        return new long[] {counters[2 * index], counters[2 * index + 1]};
    }
}
