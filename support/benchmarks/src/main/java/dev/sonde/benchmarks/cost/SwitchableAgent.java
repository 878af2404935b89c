package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes a copy of a build in which each {@link RemovablePart} first asks the {@link RemovalSwitch}. */
final class SwitchableAgent {
    private static final String SWITCH = Type.getInternalName(RemovalSwitch.class);

    private SwitchableAgent() {}

    static Checkout copy(Checkout built, Path folder) throws IOException {
        Checkout copy = new Checkout(folder);
        Path libraries = Files.createDirectories(copy.sondeJar().getParent());
        try (Stream<Path> jars = Files.list(built.sondeJar().toAbsolutePath().getParent())) {
            for (Path jar : jars.toList()) {
                // The tool looks for the agent beside its own real file.
                Path to = libraries.resolve(jar.getFileName());
                if (to.equals(copy.sondeJar()) || to.equals(copy.agentJar())) {
                    Files.copy(jar, to);
                } else {
                    Files.createSymbolicLink(to, jar);
                }
            }
        }
        try (FileSystem agent = FileSystems.newFileSystem(copy.agentJar())) {
            Path added = agent.getPath("private", SWITCH + ".class");
            Files.createDirectories(added.getParent());
            Files.copy(Checkout.home(RemovalSwitch.class).resolve(SWITCH + ".class"), added);
            List<RemovablePart> parts = List.of(RemovablePart.values());
            for (int part = 0; part < parts.size(); part++) {
                for (String method : parts.get(part).methods) {
                    String[] classAndName = method.split("\\.", 2);
                    Path file = agent.getPath("private/dev/sonde/agent", classAndName[0] + ".class");
                    Files.write(file, withSwitch(Files.readAllBytes(file), classAndName[1], part));
                }
            }
        }
        return copy;
    }

    private static byte[] withSwitch(byte[] classFile, String wanted, int part) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        boolean[] found = {false};
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                        if (name.equals(wanted)) {
                            found[0] = true;
                            returnIfRemoved(method, Type.getReturnType(descriptor), part);
                        }
                        return method;
                    }
                },
                0);
        if (!found[0]) {
            throw new IllegalStateException(reader.getClassName() + " has no method " + wanted);
        }
        return writer.toByteArray();
    }

    private static void returnIfRemoved(MethodVisitor method, Type result, int part) {
        Label kept = new Label();
        method.visitIntInsn(Opcodes.BIPUSH, part);
        method.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCH, "removes", "(I)Z", false);
        method.visitJumpInsn(Opcodes.IFEQ, kept);
        if (result.getSort() != Type.VOID) {
            method.visitInsn(Opcodes.ACONST_NULL);
        }
        method.visitInsn(result.getOpcode(Opcodes.IRETURN));
        method.visitLabel(kept);
        method.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        // The method's first instruction may have a frame of its own.
        method.visitInsn(Opcodes.NOP);
    }
}
