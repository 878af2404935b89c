package dev.sonde.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The declarations of a class, without its code. Reflection would load the classes that they name. */
final class Outline {
    private Outline() {}

    static ClassNode of(ClassReader reader) {
        ClassNode node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_CODE);
        return node;
    }

    /** From its loader's file, or null without one. Not for a transformer, which must not call into the host's loaders. */
    static @Nullable ClassNode of(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return file == null ? null : of(new ClassReader(file));
        } catch (IOException | RuntimeException | LinkageError closedLoader) {
            return null;
        }
    }

    static boolean hasHook(ClassNode outline, List<HookPoint> points) {
        for (MethodNode method : outline.methods) {
            for (HookPoint point : points) {
                if (point.matches(outline, method)) {
                    return true;
                }
            }
        }
        return false;
    }
}
