package dev.sonde.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Reads loaded classes from their files. Reflection would load the classes that their declarations name. */
final class ClassFiles {
    private ClassFiles() {}

    /** The declarations of a class, without its code. */
    static ClassNode outline(ClassReader reader) {
        ClassNode node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_CODE);
        return node;
    }

    /** The same for a loaded class, or null if its file cannot be had or read. */
    static @Nullable ClassNode outline(Class<?> type) {
        ClassReader file = of(type);
        try {
            return file == null ? null : outline(file);
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    /** From its loader's file, or null without one. Not for a transformer, which must not call into the host's loaders. */
    static @Nullable ClassReader of(Class<?> type) {
        byte[] file = bytesOf(type);
        try {
            return file == null ? null : new ClassReader(file);
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    /** The same as bytes. */
    static byte @Nullable [] bytesOf(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return file == null ? null : file.readAllBytes();
        } catch (IOException | RuntimeException | LinkageError closedLoader) {
            return null;
        }
    }
}
