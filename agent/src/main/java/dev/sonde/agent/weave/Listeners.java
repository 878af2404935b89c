package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The methods to which Kafka, JMS and RabbitMQ deliver messages. Waiting for a message happens outside them. */
final class Listeners {
    /** Stands for each of them. The method's own name becomes the subject. */
    static final HookPoint POINT = HookPoint.around("", HookPoint.ANY, Hook.LISTENER, Operand.NONE);

    private static final Set<String> ANNOTATIONS = Set.of(
            "Lorg/springframework/kafka/annotation/KafkaListener;",
            "Lorg/springframework/kafka/annotation/KafkaListeners;",
            "Lorg/springframework/kafka/annotation/KafkaHandler;",
            "Lorg/springframework/jms/annotation/JmsListener;",
            "Lorg/springframework/jms/annotation/JmsListeners;",
            "Lorg/springframework/amqp/rabbit/annotation/RabbitListener;",
            "Lorg/springframework/amqp/rabbit/annotation/RabbitListeners;",
            "Lorg/springframework/amqp/rabbit/annotation/RabbitHandler;");

    /** How the type of a message begins. Kafka's also fits {@code ConsumerRecords}, and JMS has a type for each body. */
    private static final List<String> MESSAGES = List.of(
            "Lorg/apache/kafka/clients/consumer/ConsumerRecord",
            "Ljavax/jms/",
            "Ljakarta/jms/",
            "Lorg/springframework/amqp/core/Message;");

    private static final String LIST = "(Ljava/util/List<";
    private static final String DELIVERY = "Ljava/lang/String;Lcom/rabbitmq/client/Delivery;)V";
    private static final String ENVELOPE = "(Ljava/lang/String;Lcom/rabbitmq/client/Envelope;";

    /** The listeners of these packages only pass a message on to the application's, which names the use case. */
    private static final List<String> ADAPTERS = List.of(
            "brave/",
            "com/amazon/sqs/",
            "com/ibm/mq/",
            "com/ibm/msg/",
            "com/rabbitmq/",
            "com/solacesystems/",
            "com/sun/",
            "datadog/",
            "io/micrometer/",
            "io/micronaut/",
            "io/opentelemetry/",
            "io/quarkus/",
            "io/smallrye/",
            "io/vertx/",
            "org/apache/activemq/",
            "org/apache/camel/",
            "org/apache/openejb/",
            "org/apache/qpid/",
            "org/jboss/",
            "org/messaginghub/",
            "org/springframework/",
            "reactor/",
            "weblogic/");

    private Listeners() {}

    /** A class with a listener has one of these among its constants. A lambda names its interface's method and descriptor there. */
    static Set<String> words() {
        Set<String> words = new HashSet<>(ANNOTATIONS);
        words.addAll(List.of("onMessage", "onMessageBatch", "handleDelivery", "(" + DELIVERY));
        return words;
    }

    static boolean contains(ClassNode owner, MethodNode method) {
        return EntryMethods.hasAnnotation(method, ANNOTATIONS)
                || ((hasListenersShape(method) || isLambda(owner, method)) && !isAdapter(owner.name));
    }

    private static boolean hasListenersShape(MethodNode method) {
        return switch (method.name) {
            case "onMessage", "onMessageBatch" ->
                isMessage(method.desc, 1)
                        || (method.signature != null
                                && method.signature.startsWith(LIST)
                                && isMessage(method.signature, LIST.length()));
            case "handleDelivery" -> method.desc.startsWith(ENVELOPE);
            case "handle" -> method.desc.endsWith(DELIVERY) && method.desc.length() == 1 + DELIVERY.length();
            default -> false;
        };
    }

    private static boolean isMessage(String types, int offset) {
        for (String message : MESSAGES) {
            if (types.startsWith(message, offset)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether its class makes a listener from it, with a lambda or a method reference. Its parameters do not tell that,
     * since a task that captures a message has the same. While only declarations have been read, they must do.
     */
    private static boolean isLambda(ClassNode owner, MethodNode method) {
        if (!mentionsMessage(method.desc)) {
            return false;
        }
        for (MethodNode maker : owner.methods) {
            for (AbstractInsnNode node : maker.instructions) {
                if (node instanceof InvokeDynamicInsnNode lambda
                        && (lambda.desc.endsWith("MessageListener;") || lambda.desc.endsWith("/DeliverCallback;"))
                        && lambda.bsmArgs.length > 1
                        && lambda.bsmArgs[1] instanceof Handle body
                        && body.getOwner().equals(owner.name)
                        && body.getName().equals(method.name)
                        && body.getDesc().equals(method.desc)) {
                    return true;
                }
            }
        }
        return method.instructions.size() == 0;
    }

    private static boolean mentionsMessage(String descriptor) {
        for (int at = descriptor.indexOf('L'); at >= 0; at = descriptor.indexOf('L', at + 1)) {
            if (isMessage(descriptor, at)) {
                return true;
            }
        }
        return descriptor.contains("Lcom/rabbitmq/client/Delivery;");
    }

    /** A proxy is one too. */
    private static boolean isAdapter(String className) {
        for (String adapters : ADAPTERS) {
            if (className.startsWith(adapters) && !className.contains("/samples/")) {
                return true;
            }
        }
        return className.contains("CGLIB$$") || className.contains("$Proxy") || className.endsWith("_ClientProxy");
    }
}
