package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.Set;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodNode;

/** Scheduled methods and tests, in which work begins without a request. Waiting for the next turn happens outside them. */
final class EntryMethods {
    /** Stands for each of them. The method's own name becomes the subject. */
    static final HookPoint POINT = HookPoint.around("", HookPoint.ANY, Hook.ENTRY_METHOD, Operand.NONE);

    static final Set<String> ANNOTATIONS = Set.of(
            "Lorg/springframework/scheduling/annotation/Scheduled;",
            "Lorg/springframework/scheduling/annotation/Schedules;",
            "Lio/quarkus/scheduler/Scheduled;",
            "Lio/micronaut/scheduling/annotation/Scheduled;",
            "Lorg/junit/Test;",
            "Lorg/junit/jupiter/api/Test;",
            "Lorg/junit/jupiter/api/RepeatedTest;",
            "Lorg/junit/jupiter/api/TestTemplate;",
            "Lorg/junit/jupiter/params/ParameterizedTest;");

    private EntryMethods() {}

    static boolean contains(MethodNode method) {
        return hasAnnotation(method, ANNOTATIONS);
    }

    static boolean hasAnnotation(MethodNode method, Set<String> descriptors) {
        if (method.visibleAnnotations != null) {
            for (AnnotationNode annotation : method.visibleAnnotations) {
                if (descriptors.contains(annotation.desc)) {
                    return true;
                }
            }
        }
        return false;
    }
}
