package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.Set;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The methods in which work begins without HTTP. Waiting for a message or for the next turn happens outside them. */
final class EntryMethods {
    /** Stands for each of them. The method's own name becomes the subject. */
    static final HookPoint POINT = HookPoint.around("", HookPoint.ANY, Hook.ENTRY_METHOD, Operand.NONE);

    private static final Set<String> ANNOTATIONS = Set.of(
            "Lorg/springframework/kafka/annotation/KafkaListener;",
            "Lorg/springframework/kafka/annotation/KafkaListeners;",
            "Lorg/springframework/kafka/annotation/KafkaHandler;",
            "Lorg/springframework/scheduling/annotation/Scheduled;",
            "Lorg/springframework/scheduling/annotation/Schedules;",
            "Lio/quarkus/scheduler/Scheduled;",
            "Lio/micronaut/scheduling/annotation/Scheduled;",
            "Lorg/junit/Test;",
            "Lorg/junit/jupiter/api/Test;",
            "Lorg/junit/jupiter/api/RepeatedTest;",
            "Lorg/junit/jupiter/api/TestTemplate;",
            "Lorg/junit/jupiter/params/ParameterizedTest;");

    private static final String TAKES_A_RECORD = "(Lorg/apache/kafka/clients/consumer/ConsumerRecord;";

    private EntryMethods() {}

    static boolean contains(ClassNode owner, MethodNode method) {
        if (method.visibleAnnotations != null) {
            for (AnnotationNode annotation : method.visibleAnnotations) {
                if (ANNOTATIONS.contains(annotation.desc)) {
                    return true;
                }
            }
        }
        // Spring's own adapters only pass the record on to an annotated method.
        return method.name.equals("onMessage")
                && method.desc.startsWith(TAKES_A_RECORD)
                && !owner.name.startsWith("org/springframework/");
    }
}
