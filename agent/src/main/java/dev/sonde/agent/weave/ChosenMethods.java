package dev.sonde.agent.weave;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads and writes the code of only some methods of a class, by their places in its file. The others are copied as bytes. A
 * class with hooks has them in few of its methods, and parsing all would have the host compile most of ASM as it starts.
 */
record ChosenMethods(ClassReader reader, BitSet places) {
    /** Puts the chosen methods, with their code, in place of the outline's. */
    void readInto(ClassNode outline) {
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    private int place = -1;

                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        if (!places.get(++place)) {
                            return null;
                        }
                        MethodNode method = new MethodNode(access, name, descriptor, signature, exceptions);
                        outline.methods.set(place, method);
                        return method;
                    }
                },
                ClassReader.EXPAND_FRAMES);
    }

    /** The class file, with the chosen methods as the node has them. */
    byte[] write(ClassNode node) {
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    private int place = -1;

                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        if (!places.get(++place)) {
                            return super.visitMethod(access, name, descriptor, signature, exceptions);
                        }
                        node.methods.get(place).accept(writer);
                        return null;
                    }
                },
                0);
        return writer.toByteArray();
    }
}
