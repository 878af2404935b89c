package dev.sonde.agent.control;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Defines the class that the agent's protobuf uses in place of {@code sun.misc.Unsafe}; the build renames the references.
 * From JDK 24 on, the real one prints a warning into the host's output, or fails if the host has turned it off. This one
 * forwards to the JDK's internal class, as the real one does.
 */
final class UnsafeStandIn {
    private static final String NAME = "dev/sonde/agent/control/PrivateUnsafe";
    private static final String INTERNAL = "jdk/internal/misc/Unsafe";
    private static final Pattern FORWARDED =
            Pattern.compile("(get|put)(Boolean|Byte|Int|Long|Float|Double|Reference)|objectFieldOffset"
                    + "|arrayBaseOffset|arrayIndexScale|staticField(Base|Offset)|allocateInstance|copyMemory");

    private static boolean defined;

    private UnsafeStandIn() {}

    static synchronized void define(Instrumentation instrumentation) throws ReflectiveOperationException {
        if (defined) {
            return;
        }
        Map<String, Set<Module>> exports = Map.of("jdk.internal.misc", Set.of(UnsafeStandIn.class.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, "java/lang/Object", null);
        addInstance(writer);
        for (Method method : Class.forName(INTERNAL.replace('/', '.')).getMethods()) {
            if (FORWARDED.matcher(method.getName()).matches()) {
                forward(writer, method);
            }
        }
        MethodHandles.lookup().defineClass(writer.toByteArray());
        defined = true;
    }

    /** Protobuf looks for a static field of the class's own type. */
    private static void addInstance(ClassWriter writer) {
        writer.visitField(Opcodes.ACC_STATIC, "theUnsafe", "L" + NAME + ";", null, null);
        MethodVisitor code = writer.visitMethod(0, "<init>", "()V", null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        code.visitTypeInsn(Opcodes.NEW, NAME);
        code.visitInsn(Opcodes.DUP);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, NAME, "<init>", "()V", false);
        code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "theUnsafe", "L" + NAME + ";");
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    private static void forward(ClassWriter writer, Method target) {
        // Newer JDKs widened this one to long.
        boolean narrow = target.getName().equals("arrayBaseOffset") && target.getReturnType() == long.class;
        Type result = narrow ? Type.INT_TYPE : Type.getReturnType(target);
        Type[] parameters = Type.getArgumentTypes(target);
        String name = target.getName().replace("Reference", "Object");
        MethodVisitor code =
                writer.visitMethod(Opcodes.ACC_PUBLIC, name, Type.getMethodDescriptor(result, parameters), null, null);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, INTERNAL, "getUnsafe", "()L" + INTERNAL + ";", false);
        int local = 1;
        for (Type parameter : parameters) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), local);
            local += parameter.getSize();
        }
        code.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, INTERNAL, target.getName(), Type.getMethodDescriptor(target), false);
        if (narrow) {
            code.visitInsn(Opcodes.L2I);
        }
        code.visitInsn(result.getOpcode(Opcodes.IRETURN));
        code.visitMaxs(0, 0);
    }
}
