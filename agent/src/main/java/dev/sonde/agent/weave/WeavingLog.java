package dev.sonde.agent.weave;

import com.google.protobuf.ByteString;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.budget.Spool;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** What was woven and what was not, until the tool has been told. */
final class WeavingLog {
    /** A message and its place in the queue, beside its texts. */
    private static final int SKIPPED_BYTES = 56;

    private final Spool classes;
    private final Queue<Wire.Skipped> skipped = new ConcurrentLinkedQueue<>();
    private final HeapBudget skippedBudget;
    private final AtomicLong unnamed = new AtomicLong();

    /** The classes that the heap has no room for wait in a file in one of the places. */
    WeavingLog(BudgetShares shares, WritableFolders places) {
        classes = new Spool(shares.wovenClasses, places);
        skippedBudget = shares.skipped;
    }

    /** {@code file} is the class without probes, if the tool wants it. Returns false if there is no room. */
    boolean add(ClassWeave weave, int page, @Nullable ProtectionDomain domain, byte @Nullable [] file) {
        ClassNode node = weave.node();
        Wire.WovenClass.Builder woven =
                named(node.name.replace('/', '.'), domain).setPage(page);
        if (node.sourceFile != null) {
            woven.setSourceFile(node.sourceFile);
        }
        for (MethodNode method : node.methods) {
            woven.addMethods(describe(method));
        }
        if (weave.counts() != null) {
            weave.counts().describeTo(woven);
        }
        if (file != null) {
            woven.setClassFile(ByteString.copyFrom(file));
        }
        return classes.add(Wire.Batch.newBuilder().addClasses(woven).build());
    }

    /**
     * Describes a class without counters. Its methods are copied from the file's constants as bytes, since a large
     * application has over 100,000, and a message for each would have the host compile most of protobuf.
     */
    boolean addUncounted(byte[] file, @Nullable ProtectionDomain domain, boolean withFile) {
        ClassReader reader = new ClassReader(file);
        char[] chars = new char[reader.getMaxStringLength()];
        Wire.WovenClass.Builder woven = named(reader.getClassName().replace('/', '.'), domain);
        ByteArrayOutputStream declared = new ByteArrayOutputStream();
        int table = ClassLayout.methods(reader);
        int offset = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            for (int index = offset + 2; index <= offset + 4; index += 2) {
                int text = reader.getItem(reader.readUnsignedShort(index));
                declared.write(file, text, 2 + reader.readUnsignedShort(text));
            }
            offset = ClassLayout.afterMember(reader, offset);
        }
        woven.setDeclared(ByteString.copyFrom(declared.toByteArray()));
        int source = ClassLayout.attribute(reader, offset, "SourceFile", chars);
        if (source > 0) {
            woven.setSourceFile(reader.readUTF8(source + 6, chars));
        }
        if (withFile) {
            woven.setClassFile(ByteString.copyFrom(file));
        }
        return classes.add(Wire.Batch.newBuilder().addClasses(woven).build());
    }

    /** Names an included class that is left as it is. Returns false if there is no room. */
    boolean addUnchanged(Class<?> type) {
        Wire.WovenClass.Builder unchanged =
                named(type.getName(), type.getProtectionDomain()).setUnchanged(true);
        return classes.add(Wire.Batch.newBuilder().addClasses(unchanged).build());
    }

    private static Wire.WovenClass.Builder named(String name, @Nullable ProtectionDomain domain) {
        Wire.WovenClass.Builder woven = Wire.WovenClass.newBuilder().setName(name);
        CodeSource source = domain == null ? null : domain.getCodeSource();
        if (source != null && source.getLocation() != null) {
            // Not toString, which would run the host's URL handler.
            woven.setCodeSource(source.getLocation().getPath());
        }
        return woven;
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
        Wire.Skipped one = Wire.Skipped.newBuilder().setName(name).setWhy(why).build();
        if (skippedBudget.reserve(bytesOf(one))) {
            skipped.add(one);
        } else {
            skipUnnamed();
        }
    }

    /** For when there is no room even for a name. */
    void skipUnnamed() {
        unnamed.incrementAndGet();
    }

    private static long bytesOf(Wire.Skipped one) {
        return SKIPPED_BYTES + HeapBudget.bytesOf(one.getName()) + HeapBudget.bytesOf(one.getWhy());
    }

    void close() throws IOException {
        classes.close();
    }

    void drainTo(Wire.Batch.Builder batch) throws IOException {
        classes.drainTo(batch);
        long count = unnamed.getAndSet(0);
        if (count > 0) {
            batch.putLosses("classes or methods have no probes, and the agent had no room for their names", count);
        }
        for (Wire.Skipped one = skipped.poll(); one != null; one = skipped.poll()) {
            batch.addSkipped(one);
            skippedBudget.release(bytesOf(one));
        }
    }
}
