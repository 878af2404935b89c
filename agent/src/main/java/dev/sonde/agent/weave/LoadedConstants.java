package dev.sonde.agent.weave;

import static java.lang.invoke.MethodType.methodType;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Set;

/**
 * Looks for words among the constants that the JVM keeps for a loaded class. That takes a fraction of the time and garbage
 * of finding and unpacking the class's file, and works for a generated class too.
 */
final class LoadedConstants {
    private static final byte UTF8 = 1;

    private LoadedConstants() {}

    /** Opens the JDK's reader of constants to the agent's own loader. */
    static void open(Instrumentation instrumentation) {
        Set<Module> agent = Set.of(LoadedConstants.class.getModule());
        Map<String, Set<Module>> opens = Map.of("java.lang", agent, "jdk.internal.reflect", agent);
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }

    /** Also true if this JVM's constants cannot be read. */
    static boolean mayHold(Class<?> type, ShapeWords words) {
        try {
            Object pool = (Object) Handles.POOL.invokeExact(type);
            int size = (int) Handles.SIZE.invokeExact(pool);
            for (int index = 1; index < size; index++) {
                if ((byte) Handles.TAG.invokeExact(pool, pool, index) == UTF8
                        && words.contains((String) Handles.TEXT.invokeExact(pool, index))) {
                    return true;
                }
            }
            return false;
        } catch (Throwable anotherJdk) {
            return true;
        }
    }

    private static final class Handles {
        static final MethodHandle POOL;
        static final MethodHandle SIZE;
        static final MethodHandle TEXT;

        /** The native method, which ignores its first argument. The public one copies an array at each call. */
        static final MethodHandle TAG;

        static {
            try {
                Class<?> pool = Class.forName("jdk.internal.reflect.ConstantPool");
                POOL = find(Class.class, "getConstantPool", methodType(pool))
                        .asType(methodType(Object.class, Class.class));
                SIZE = onAny(find(pool, "getSize", methodType(int.class)));
                TEXT = onAny(find(pool, "getUTF8At", methodType(String.class, int.class)));
                TAG = onAny(find(pool, "getTagAt0", methodType(byte.class, Object.class, int.class)));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.toString(), e);
            }
        }

        private static MethodHandle find(Class<?> owner, String name, MethodType type)
                throws ReflectiveOperationException {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVirtual(owner, name, type);
        }

        private static MethodHandle onAny(MethodHandle method) {
            return method.asType(method.type().changeParameterType(0, Object.class));
        }
    }
}
