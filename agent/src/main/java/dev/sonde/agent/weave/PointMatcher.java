package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides which methods get a hook point. A method must have what the hook's operands read, whatever its name. */
final class PointMatcher {
    /** These are looked for in every class, where a static method of the same shape is something else. */
    private static final Set<Hook> OF_INSTANCES = EnumSet.of(Hook.SERVLET, Hook.PREPARE, Hook.SEND);

    private static final Set<Hook> OF_HAND_OVERS = EnumSet.of(Hook.HAND_OVER, Hook.OFFER, Hook.SCHEDULE, Hook.AWAIT);

    /** Only those that were needed: few methods have a point's name, and all would take a tenth of a small heap's share. */
    private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

    private PointMatcher() {}

    /** Loads the classes that matching needs, which the transformer must not do. */
    static void preloadClasses() {
        Pattern.matches("\\(J?L[^;]*/(a/b)?(c|d)\\w+;(L[^)]*e;)?\\)V.*", "(La/cd;)V");
    }

    private static boolean fits(String expression, String text) {
        if (expression.equals(HookPoint.ANY)) {
            return true;
        }
        Pattern pattern = COMPILED.get(expression);
        if (pattern == null) {
            pattern = Pattern.compile(expression);
            COMPILED.put(expression, pattern);
        }
        return pattern.matcher(text).matches();
    }

    /** The places of the methods whose code must be parsed to put the hooks in. This parses none. */
    static BitSet candidates(ClassReader reader, ClassNode outline, List<HookPoint> points) {
        BitSet places = RunCalls.isAmong(points) ? RunCallers.in(reader) : new BitSet();
        for (int place = 0; place < outline.methods.size(); place++) {
            for (HookPoint point : points) {
                if (matches(point, outline, outline.methods.get(place))) {
                    if (point.hook() == Hook.LISTENER) {
                        // Only the code that makes a lambda tells whether it is a listener.
                        return all(outline);
                    }
                    places.set(place);
                }
            }
        }
        return places;
    }

    static BitSet all(ClassNode outline) {
        BitSet places = new BitSet();
        places.set(0, outline.methods.size());
        return places;
    }

    static boolean matches(HookPoint point, ClassNode owner, MethodNode method) {
        Hook hook = point.hook();
        int unfit = Opcodes.ACC_BRIDGE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE;
        return isMeant(point, owner, method)
                && (!method.name.startsWith("<") || fitsConstructor(point))
                && (method.access & (OF_INSTANCES.contains(hook) ? unfit | Opcodes.ACC_STATIC : unfit)) == 0
                && fits(point.descriptor(), method.desc)
                && has(method, point.subject(), Type.OBJECT)
                && has(method, point.detail(), Type.OBJECT)
                && has(method, point.number(), Type.INT)
                && (point.sibling() == null || declares(owner, point.sibling()));
    }

    private static boolean isMeant(HookPoint point, ClassNode owner, MethodNode method) {
        if (point.hook() == Hook.LISTENER) {
            return Listeners.contains(owner, method);
        }
        return point.hook() == Hook.ENTRY_METHOD
                ? EntryMethods.contains(method)
                : point.method().equals(method.name);
    }

    /** Until its {@code super} call, a constructor may neither pass {@code this} nor be covered by a handler. */
    private static boolean fitsConstructor(HookPoint point) {
        return point.when() == HookPoint.When.RETURN || point.hook() == Hook.THROWABLE;
    }

    private static boolean has(MethodNode method, Operand operand, int sort) {
        return switch (operand.kind()) {
            case NONE, TEXT, NUMBER -> true;
            case THIS -> (method.access & Opcodes.ACC_STATIC) == 0;
            case RESULT -> Type.getReturnType(method.desc).getSort() == Type.OBJECT;
            case PARAMETER, FIRST_TASK -> takes(method, operand.index(), sort);
            case BITS ->
                operand.index() < Type.getArgumentCount(method.desc) && !takes(method, operand.index(), Type.OBJECT);
            case NUMBER_AND_FLAG ->
                takes(method, operand.index(), Type.INT) && takes(method, operand.flagIndex(), Type.BOOLEAN);
        };
    }

    private static boolean takes(MethodNode method, int parameter, int sort) {
        Type[] types = Type.getArgumentTypes(method.desc);
        return parameter < types.length
                && (types[parameter].getSort() == Type.ARRAY ? Type.OBJECT : types[parameter].getSort()) == sort;
    }

    private static boolean declares(ClassNode owner, String wanted) {
        for (MethodNode method : owner.methods) {
            if (fits(wanted, method.name.concat(method.desc))) {
                return true;
            }
        }
        return false;
    }

    /** The point as it goes into a method that it matches. */
    static HookPoint within(HookPoint point, ClassNode owner, MethodNode method) {
        if (point.hook() == Hook.ENTRY_METHOD || point.hook() == Hook.LISTENER) {
            String name = String.join(".", owner.name.replace('/', '.'), method.name);
            return HookPoint.around(method.name, HookPoint.ANY, point.hook(), Operand.text(name));
        }
        return OF_HAND_OVERS.contains(point.hook())
                ? point.numbered(Operand.number(
                        List.of(owner.name, method.name, method.desc).hashCode() >>> 1))
                : point;
    }
}
