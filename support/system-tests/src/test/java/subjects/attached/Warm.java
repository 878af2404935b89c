package subjects.attached;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A program whose code is compiled before anyone attaches. It works in Hot until it reads a line, and then in Later. */
public final class Warm {
    @Retention(RetentionPolicy.CLASS)
    @interface Invisible {}

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.RECORD_COMPONENT, ElementType.TYPE_USE})
    @interface Visible {
        String value();
    }

    record Order(
            @Invisible int id,
            @Invisible @Visible("lines") List<String> lines,
            @Invisible long cents) {}

    static final class Hot {
        static long work(long seed) {
            for (int i = 0; i < 100_000; i++) {
                seed = seed * 31 + (seed >>> 7) + i;
            }
            return seed;
        }
    }

    static final class Later {
        static long work(long seed) {
            for (int i = 0; i < 100_000; i++) {
                seed = seed * 37 + (seed >>> 5) + i;
            }
            return seed;
        }
    }

    static final class Cold {}

    static final class Runner {
        void start(Runnable task) {
            task.run();
        }
    }

    private static volatile boolean later;
    private static final AtomicLong RESULT = new AtomicLong();
    static final Cold COLD = new Cold();

    private Warm() {}

    public static void main(String[] arguments) throws Exception {
        Order order = new Order(1, List.of(), 2);
        new Runner().start(() -> {
            for (int i = 0; i < 500; i++) {
                RESULT.addAndGet(Hot.work(i) + Later.work(i));
            }
        });
        Thread worker = new Thread(() -> {
            while (true) {
                RESULT.set(later ? Later.work(RESULT.get()) : Hot.work(RESULT.get()));
            }
        });
        worker.setDaemon(true);
        worker.start();
        System.err.println("ready");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (in.readLine() != null) {
            later = true;
            RecordComponent lines = Order.class.getRecordComponents()[1];
            System.err.println(order.cents() + " "
                    + lines.getAnnotation(Visible.class).value() + " "
                    + lines.getAnnotatedType().getAnnotation(Visible.class).value());
        }
    }
}
