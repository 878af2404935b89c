package dev.sonde.agent.weave;

import dev.sonde.agent.budget.HeapBudget;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.ParameterNode;

/**
 * Puts back the names of parameters, which JDK 17 drops from every class that it retransforms (JDK-8240908). Spring
 * binds requests by those names. They come from the class files, since reflection would load classes.
 */
final class ParameterNames implements ClassFileTransformer {
    private static final int FIRST_JDK_THAT_KEEPS_THEM = 21;

    /** Classes are changed while the tables are nearly empty, or a few at a time. */
    private static final long MAX_BYTES = HeapBudget.SHARE_BYTES / 8;

    /** A method's place in the map with its list, or one parameter with its name. */
    private static final int ENTRY_BYTES = 90;

    /** By class, and in it by name and descriptor. */
    private final Map<Class<?>, Map<String, List<ParameterNode>>> names = new HashMap<>();

    /** How many of the classes it has read. */
    final int count;

    private long bytes;

    /**
     * Reads the files now, since a transformer must not call into the host's loaders. It stops at the class that fills its
     * room.
     */
    ParameterNames(List<Class<?>> types) {
        int read = Runtime.version().feature() < FIRST_JDK_THAT_KEEPS_THEM ? 0 : types.size();
        for (; read < types.size() && bytes < MAX_BYTES; read++) {
            if (types.get(read).getClassLoader() != null) {
                read(types.get(read));
            }
        }
        count = read;
    }

    private void read(Class<?> type) {
        ClassNode outline = ClassFiles.outline(type);
        if (outline == null) {
            return;
        }
        for (MethodNode method : outline.methods) {
            if (method.parameters != null) {
                names.computeIfAbsent(type, key -> new HashMap<>()).put(method.name + method.desc, method.parameters);
                bytes += ENTRY_BYTES * (1L + method.parameters.size()) + HeapBudget.bytesOf(method.name + method.desc);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        Map<String, List<ParameterNode>> byMethod = redefined == null ? null : names.get(redefined);
        if (byMethod == null) {
            return null;
        }
        // The old constant pool is kept, since that JDK does not renumber the names either.
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Restorer(writer, byMethod), 0);
        return writer.toByteArray();
    }

    private static final class Restorer extends ClassVisitor {
        private final Map<String, List<ParameterNode>> byMethod;

        Restorer(ClassVisitor next, Map<String, List<ParameterNode>> byMethod) {
            super(Opcodes.ASM9, next);
            this.byMethod = byMethod;
        }

        @Override
        public MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
            List<ParameterNode> parameters = byMethod.get(name + descriptor);
            if (parameters == null) {
                return method;
            }
            parameters.forEach(parameter -> parameter.accept(method));
            return new MethodVisitor(Opcodes.ASM9, method) {
                @Override
                public void visitParameter(@Nullable String kept, int flags) {
                    // Already written, for a class that was woven as it loaded and so still has them.
                }
            };
        }
    }
}
