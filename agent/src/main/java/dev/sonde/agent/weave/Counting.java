package dev.sonde.agent.weave;

import dev.sonde.wire.Wire;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts counters into the methods of one class, on that class's page. */
interface Counting {
    /** What the counters count. */
    interface Kind {
        Counting on(int page, ClassNode type);
    }

    void addTo(MethodNode method, int index);

    /** Says what the counters stand for, where that is not a method's calls and branches. */
    default void describeTo(Wire.WovenClass.Builder woven) {}
}
