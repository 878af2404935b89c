package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

class ListenersTest {
    private static final String KEPT = "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) ";

    @TempDir
    Path folder;

    private final List<String> sources = new ArrayList<>();

    /** The text has NAME for the type's simple name. */
    private void declare(String type, String text) throws IOException {
        int dot = type.lastIndexOf('.');
        Path file = folder.resolve(type.replace('.', '/') + ".java");
        Files.createDirectories(file.getParent());
        Files.writeString(
                file, "package " + type.substring(0, dot) + ";" + text.replace("NAME", type.substring(dot + 1)));
        sources.add(file.toString());
    }

    /** The use cases that weaving gives the declared classes. */
    private List<String> useCases() throws IOException {
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, sources.toArray(String[]::new)))
                .isZero();
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(one -> one.toString().endsWith(".class")).toList()) {
                ClassWeave weave =
                        ClassWeave.of(Files.readAllBytes(file), List.of(Listeners.POINT), -1, ClassWeave.Counts.CALLS);
                if (weave.bytes() != null) {
                    assertThat(new ShapeWords(List.of(Listeners.POINT)).mayBeIn(Files.readAllBytes(file)))
                            .isTrue();
                }
                for (MethodNode method : weave.node().methods) {
                    for (AbstractInsnNode node : method.instructions) {
                        if (node instanceof LdcInsnNode constant && constant.cst instanceof String name) {
                            names.add(name.replaceAll("\\$\\d+$", ""));
                        }
                    }
                }
            }
        }
        return names;
    }

    @Test
    void jmsListenersAreFoundByShapeAndAnnotationButAdaptersAreNot() throws IOException {
        declare("javax.jms.Message", "public interface NAME {}");
        declare("jakarta.jms.Message", "public interface NAME {}");
        declare("jakarta.jms.MessageListener", "public interface NAME { void onMessage(Message message); }");
        declare("org.springframework.jms.annotation.JmsListener", KEPT + "public @interface NAME {}");
        String listener = "class NAME { public void onMessage(jakarta.jms.Message message) {} }";
        for (String type : List.of(
                "shop.New",
                "shop.New$$SpringCGLIB$$0",
                "org.springframework.jms.Adapter",
                "org.apache.activemq.Endpoint")) {
            declare(type, listener);
        }
        declare("shop.Old", """
                class NAME {
                    public void onMessage(javax.jms.Message message) {}
                    public void onMessage(String chat) {}
                    void log(javax.jms.Message message) {}
                    @org.springframework.jms.annotation.JmsListener void order(String text) {}
                    jakarta.jms.MessageListener listen() { return message -> {}; }
                }""");

        assertThat(useCases())
                .containsExactlyInAnyOrder(
                        "shop.New.onMessage", "shop.Old.onMessage", "shop.Old.order", "shop.Old.lambda$listen");
    }

    @Test
    void aDeliverCallbackMayBeALambdaButATaskThatCapturesItsMessageIsNone() throws IOException {
        declare("com.rabbitmq.client.Delivery", "public class NAME {}");
        declare("com.rabbitmq.client.Envelope", "public class NAME {}");
        declare(
                "com.rabbitmq.client.DeliverCallback",
                "public interface NAME { void handle(String tag, Delivery it); }");
        declare("org.springframework.amqp.core.Message", "public class NAME {}");
        declare("org.springframework.amqp.rabbit.annotation.RabbitListener", KEPT + "public @interface NAME {}");
        declare("org.springframework.amqp.rabbit.annotation.RabbitHandler", KEPT + "public @interface NAME {}");
        declare(
                "com.rabbitmq.client.Adapter",
                "class NAME { void handleDelivery(String tag, Envelope it, byte[] body) {} }");
        declare("shop.Queues", """
                import com.rabbitmq.client.*;
                import org.springframework.amqp.core.Message;
                import org.springframework.amqp.rabbit.annotation.*;
                class NAME implements DeliverCallback {
                    public void handle(String tag, Delivery delivery) {}
                    void handleDelivery(String tag, Envelope envelope, byte[] body) {}
                    void onMessage(Message message) {}
                    void onMessageBatch(java.util.List<Message> messages) {}
                    @RabbitListener void listens(String text) {}
                    @RabbitHandler void handles(String text) {}
                    DeliverCallback capturing(int port) { return (tag, delivery) -> Integer.toString(port); }
                    DeliverCallback reference() { return this::referred; }
                    void referred(String tag, Delivery delivery) {}
                    Runnable task(String tag, Delivery delivery) { return () -> helper(tag, delivery); }
                    void helper(String tag, Delivery delivery) {}
                }""");

        assertThat(useCases())
                .map(name -> name.replace("shop.Queues.", ""))
                .containsExactlyInAnyOrder(
                        "handle",
                        "handleDelivery",
                        "onMessage",
                        "onMessageBatch",
                        "listens",
                        "handles",
                        "lambda$capturing",
                        "referred");
    }

    @Test
    void kafkaDeliversRecordsOneByOneOrInBatches() throws IOException {
        declare("org.apache.kafka.clients.consumer.ConsumerRecord", "public class NAME<K, V> {}");
        declare("org.apache.kafka.clients.consumer.ConsumerRecords", "public class NAME<K, V> {}");
        declare("org.springframework.kafka.Listener", "public interface NAME<T> { void onMessage(T data); }");
        String listener = """
                import org.apache.kafka.clients.consumer.*;
                class NAME implements org.springframework.kafka.Listener<DATA> { public void onMessage(DATA data) {} }""";
        declare("shop.One", listener.replace("DATA", "ConsumerRecord<String, String>"));
        declare("shop.Batch", listener.replace("DATA", "java.util.List<ConsumerRecord<String, String>>"));
        declare("shop.Poll", listener.replace("DATA", "ConsumerRecords<String, String>"));
        declare("shop.Chat", listener.replace("DATA", "java.util.List<String>"));

        assertThat(useCases())
                .containsExactlyInAnyOrder("shop.One.onMessage", "shop.Batch.onMessage", "shop.Poll.onMessage");
    }
}
