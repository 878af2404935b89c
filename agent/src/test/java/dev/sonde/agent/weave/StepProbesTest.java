package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** ASM, which parses all that the probe only copies, is the judge. */
class StepProbesTest implements Slicing {
    private final Map<String, String> leftAlone = new HashMap<>();

    @Override
    public boolean holds(String className) {
        return true;
    }

    @Override
    public int number(String className, String name, String descriptor) {
        return name.equals("toString") ? -1 : (className + name + descriptor).hashCode() >>> 1;
    }

    @ParameterizedTest
    @ValueSource(classes = {ClassReader.class, com.google.protobuf.ByteString.class, Test.class})
    void takingTheProbesOutOfALibraryLeavesItAsItWas(Class<?> ofLibrary) throws Exception {
        int probes = 0;
        try (ZipFile jar = new ZipFile(new File(
                ofLibrary.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")) {
                    byte[] original = jar.getInputStream(entry).readAllBytes();
                    byte[] woven = StepProbes.addTo(original, this, leftAlone);
                    ClassNode node = read(woven == null ? original : woven);
                    for (MethodNode method : node.methods) {
                        probes += takeProbeOut(node, method) ? 1 : 0;
                    }
                    assertThat(write(node)).as(entry.getName()).isEqualTo(write(read(original)));
                }
            }
        }
        assertThat(probes).isGreaterThan(300);
    }

    private boolean takeProbeOut(ClassNode owner, MethodNode method) {
        int number = number(owner.name.replace('/', '.'), method.name, method.desc);
        if (number < 0 || method.instructions.size() == 0 || (method.access & Opcodes.ACC_BRIDGE) != 0) {
            return false;
        }
        List<AbstractInsnNode> code = new ArrayList<>(List.of(method.instructions.toArray()));
        code.removeIf(node -> node.getOpcode() < 0);
        assertThat(((LdcInsnNode) code.get(0)).cst).isEqualTo(number);
        assertThat(((MethodInsnNode) code.get(1)).name).isEqualTo("step");
        code.subList(0, 2).forEach(method.instructions::remove);
        return true;
    }

    private static ClassNode read(byte[] file) {
        ClassNode node = new ClassNode();
        new ClassReader(file).accept(node, ClassReader.EXPAND_FRAMES);
        return node;
    }

    /** Without the annotations in code, which the probe drops, and without padding. */
    private static byte[] write(ClassNode node) {
        for (MethodNode method : node.methods) {
            method.maxStack = Math.max(1, method.maxStack);
            method.visibleLocalVariableAnnotations = null;
            method.invisibleLocalVariableAnnotations = null;
            for (AbstractInsnNode instruction : method.instructions) {
                instruction.visibleTypeAnnotations = null;
                instruction.invisibleTypeAnnotations = null;
                if (instruction.getOpcode() == Opcodes.NOP) {
                    method.instructions.remove(instruction);
                }
            }
        }
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    @Test
    void leavesAloneOnlyTheMethodsThatWouldCrossALimit() throws IOException, ReflectiveOperationException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Sizes", null, "java/lang/Object", null);
        for (int size : List.of(1, 7_994, 7_995, 8_001, 65_529, 65_530)) {
            MethodVisitor method =
                    writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "m" + size, "()V", null, null);
            for (int i = 1; i < size; i++) {
                method.visitInsn(Opcodes.NOP);
            }
            method.visitInsn(Opcodes.RETURN);
            method.visitMaxs(0, 0);
        }
        byte[] woven = StepProbes.addTo(writer.toByteArray(), this, leftAlone);

        assertThat(leftAlone).containsOnlyKeys("m7995()V", "m65530()V");
        new ClassLoader(getClass().getClassLoader()) {
            final Class<?> verified = defineClass("Sizes", woven, 0, woven.length);
        }.verified.getMethod("m65529").invoke(null);
    }
}
