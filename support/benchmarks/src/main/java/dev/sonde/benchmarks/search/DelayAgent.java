package dev.sonde.benchmarks.search;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Runs in the subject, and starts the listed methods with {@code LockSupport.parkNanos(Long.getLong(PROPERTY + key, 0))}.
 * That is JDK code alone, so the time is the method's own, and a property switches it without a restart. A method's key
 * is its class's binary name, a dot, its name and its descriptor.
 */
public final class DelayAgent implements ClassFileTransformer {
    /** Exists for each method that has been rewritten. */
    static final String PROPERTY = "delay.nanos.";

    private final Set<String> keys;
    private final Set<String> classes;

    private DelayAgent(List<String> keys) {
        this.keys = Set.copyOf(keys);
        this.classes = keys.stream()
                .map(key -> key.substring(0, key.lastIndexOf('.')).replace('.', '/'))
                .collect(Collectors.toSet());
    }

    /** The file lists the keys of the methods to rewrite. */
    public static void premain(String file, Instrumentation instrumentation) throws IOException {
        instrumentation.addTransformer(new DelayAgent(Files.readAllLines(Path.of(file))));
    }

    /** The file holds a delay in nanoseconds, then the keys of the methods that get it. All others lose theirs. */
    public static void agentmain(String file) throws IOException {
        List<String> lines = Files.readAllLines(Path.of(file));
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(PROPERTY)) {
                System.setProperty(name, lines.contains(name.substring(PROPERTY.length())) ? lines.get(0) : "0");
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader, @Nullable String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (!classes.contains(name)) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        String owner = reader.getClassName().replace('/', '.');
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor code = super.visitMethod(access, method, descriptor, signature, exceptions);
                        String key = owner + "." + method + descriptor;
                        return keys.contains(key) ? new Delayed(code, PROPERTY + key) : code;
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static final class Delayed extends MethodVisitor {
        private final String property;

        Delayed(MethodVisitor code, String property) {
            super(Opcodes.ASM9, code);
            this.property = property;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitLdcInsn(property);
            visitInsn(Opcodes.LCONST_0);
            visitMethodInsn(
                    Opcodes.INVOKESTATIC, "java/lang/Long", "getLong", "(Ljava/lang/String;J)Ljava/lang/Long;", false);
            visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
            visitMethodInsn(Opcodes.INVOKESTATIC, "java/util/concurrent/locks/LockSupport", "parkNanos", "(J)V", false);
            System.getProperties().putIfAbsent(property, "0");
        }
    }
}
