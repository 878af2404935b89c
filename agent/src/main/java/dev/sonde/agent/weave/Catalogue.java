package dev.sonde.agent.weave;

import com.google.protobuf.ByteString;
import dev.sonde.wire.Wire;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** What was woven and what was not, until the tool has been told. */
final class Catalogue {
    private final Queue<Wire.WovenClass> classes = new ConcurrentLinkedQueue<>();
    private final Queue<Wire.Skipped> skipped = new ConcurrentLinkedQueue<>();

    private final Set<String> filesSent = Collections.newSetFromMap(new ConcurrentHashMap<>());

    /** {@code file} is the class without probes, if the tool wants it. */
    void add(ClassWeave weave, int page, @Nullable ProtectionDomain domain, byte @Nullable [] file) {
        ClassNode node = weave.node();
        Wire.WovenClass.Builder woven = Wire.WovenClass.newBuilder()
                .setName(node.name.replace('/', '.'))
                .setPage(page);
        if (node.sourceFile != null) {
            woven.setSourceFile(node.sourceFile);
        }
        CodeSource source = domain == null ? null : domain.getCodeSource();
        if (source != null && source.getLocation() != null) {
            // Not toString, which would run the host's URL handler.
            woven.setCodeSource(source.getLocation().getPath());
        }
        for (MethodNode method : node.methods) {
            woven.addMethods(describe(method));
        }
        if (weave.counts() != null) {
            weave.counts().describeTo(woven);
        }
        if (file != null && filesSent.add(node.name)) {
            woven.setClassFile(ByteString.copyFrom(file));
        }
        classes.add(woven.build());
    }

    private static Wire.WovenMethod.Builder describe(MethodNode method) {
        int first = 0;
        int last = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number) {
                first = first == 0 ? number.line : Math.min(first, number.line);
                last = Math.max(last, number.line);
            }
        }
        return Wire.WovenMethod.newBuilder()
                .setName(method.name)
                .setDescriptor(method.desc)
                .setFirstLine(first)
                .setLastLine(last);
    }

    void skip(String name, String why) {
        skipped.add(Wire.Skipped.newBuilder().setName(name).setWhy(why).build());
    }

    void drainTo(Wire.Batch.Builder batch) {
        for (Wire.WovenClass woven = classes.poll(); woven != null; woven = classes.poll()) {
            batch.addClasses(woven);
        }
        for (Wire.Skipped one = skipped.poll(); one != null; one = skipped.poll()) {
            batch.addSkipped(one);
        }
    }
}
