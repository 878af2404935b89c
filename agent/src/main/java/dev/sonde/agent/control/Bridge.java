package dev.sonde.agent.control;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Defines the bridge classes in {@code java.lang}, once. It must not itself refer to them, or they would load first. */
final class Bridge {
    private static final String PREFIX = "java/lang/Sonde";
    private static final String CARRIER = PREFIX + "Carrier";
    private static final String THREAD = "java/lang/Thread";
    private static final String VIRTUAL_THREAD = "java/lang/VirtualThread";
    private static final String UNSAFE = "jdk/internal/misc/Unsafe";
    private static final Set<String> ON_EVERY_CALL =
            Set.of("count", "slot", "call", "cached", "step", "current", "idOf");

    /**
     * The methods that the compiler must not inline. Inlined, they make the host's methods slow to compile, and samples
     * in the code around them lose their frames.
     */
    private static final Set<String> OUT_OF_LINE = Set.of("missed", "stepped", "enter", "execute", "leave");

    private static boolean installed;

    private Bridge() {}

    static synchronized void install(Instrumentation instrumentation) throws IOException, IllegalAccessException {
        if (installed) {
            return;
        }
        // Opened to the agent's own loader, not to the host.
        Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(Bridge.class.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        // The JDK's server keeps the state of an exchange to itself.
        Module server = ModuleLayer.boot().findModule("jdk.httpserver").orElse(null);
        if (server != null) {
            opens = Map.of("sun.net.httpserver", Set.of(Bridge.class.getModule()));
            instrumentation.redefineModule(server, Set.of(), Map.of(), opens, Set.of(), Map.of());
        }
        MethodHandles.Lookup javaLang = MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
        for (String name : List.of("Carrier", "Lane", "Hooks", "Probes")) {
            javaLang.ensureInitialized(javaLang.defineClass(adapt(classFile(PREFIX + name))));
        }
        installed = true;
    }

    static byte[] classFile(String name) throws IOException {
        try (InputStream in = Bridge.class.getClassLoader().getResourceAsStream(name + ".class")) {
            if (in == null) {
                throw new IOException("the agent's jar lacks " + name);
            }
            return in.readAllBytes();
        }
    }

    /** Adds what javac will not compile outside the JDK. */
    private static byte[] adapt(byte[] original) {
        ClassNode node = new ClassNode();
        new ClassReader(original).accept(node, 0);
        for (MethodNode method : node.methods) {
            if (ON_EVERY_CALL.contains(method.name) && (method.access & Opcodes.ACC_STATIC) != 0) {
                method.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true);
            }
            if (OUT_OF_LINE.contains(method.name)) {
                method.visitAnnotation("Ljdk/internal/vm/annotation/DontInline;", true);
            }
            if (method.name.equals("current") && Runtime.version().feature() >= 21) {
                clear(method);
                method.visitMethodInsn(
                        Opcodes.INVOKESTATIC, THREAD, "currentCarrierThread", "()Ljava/lang/Thread;", false);
                method.visitInsn(Opcodes.ARETURN);
            } else if (method.name.equals("idOf")) {
                clear(method);
                readThreadId(method);
            } else if (method.name.equals("walkerOf") && Runtime.version().feature() >= 24) {
                clear(method);
                walkContinuation(method);
            }
        }
        for (FieldNode field : node.fields) {
            if (field.name.equals("SLOTS")) {
                field.visitAnnotation("Ljdk/internal/vm/annotation/Stable;", true);
            }
        }
        if (node.name.equals(CARRIER)) {
            node.fields.add(new FieldNode(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "TID", "J", null, null));
            node.methods.add(findThreadIdOffset());
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        return writer.toByteArray();
    }

    private static void clear(MethodNode method) {
        method.instructions.clear();
        method.localVariables = null;
    }

    private static void readThreadId(MethodNode method) {
        // The compiler moves nothing across an unsafe access to a field, so it serves only where there is no final
        // getter.
        if (Runtime.version().feature() >= 21) {
            method.visitVarInsn(Opcodes.ALOAD, 0);
            method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, THREAD, "threadId", "()J", false);
            method.visitInsn(Opcodes.LRETURN);
            return;
        }
        method.visitMethodInsn(Opcodes.INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";", false);
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitFieldInsn(Opcodes.GETSTATIC, CARRIER, "TID", "J");
        method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, UNSAFE, "getLong", "(Ljava/lang/Object;J)J", false);
        method.visitInsn(Opcodes.LRETURN);
    }

    /** {@code thread.cont.stackWalker()}, where the field is private. */
    private static void walkContinuation(MethodNode method) {
        String continuation = "jdk/internal/vm/Continuation";
        method.visitMethodInsn(Opcodes.INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";", false);
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitTypeInsn(Opcodes.CHECKCAST, VIRTUAL_THREAD);
        method.visitMethodInsn(Opcodes.INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";", false);
        method.visitLdcInsn(Type.getObjectType(VIRTUAL_THREAD));
        method.visitLdcInsn("cont");
        method.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, UNSAFE, "objectFieldOffset", "(Ljava/lang/Class;Ljava/lang/String;)J", false);
        method.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, UNSAFE, "getReference", "(Ljava/lang/Object;J)Ljava/lang/Object;", false);
        method.visitTypeInsn(Opcodes.CHECKCAST, continuation);
        method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, continuation, "stackWalker", "()Ljava/lang/StackWalker;", false);
        method.visitInsn(Opcodes.ARETURN);
    }

    private static MethodNode findThreadIdOffset() {
        MethodNode method = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        method.visitMethodInsn(Opcodes.INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";", false);
        method.visitLdcInsn(Type.getObjectType(THREAD));
        method.visitLdcInsn("tid");
        method.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, UNSAFE, "objectFieldOffset", "(Ljava/lang/Class;Ljava/lang/String;)J", false);
        method.visitFieldInsn(Opcodes.PUTSTATIC, CARRIER, "TID", "J");
        method.visitInsn(Opcodes.RETURN);
        return method;
    }
}
