package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.agent.bridge.Hooks;
import dev.sonde.agent.bridge.Probes;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RunCallsTest {
    /** Drains a queue, and outlives the tasks that throw an exception of one kind. */
    public static final class Runner implements Consumer<List<Runnable>> {
        private final List<String> failed = new ArrayList<>();

        @Override
        public void accept(List<Runnable> tasks) {
            for (Runnable task : tasks) {
                try {
                    synchronized (this) {
                        task.run();
                    }
                } catch (IllegalStateException e) {
                    failed.add(task.toString());
                }
            }
        }
    }

    private final List<String> events = new ArrayList<>();
    private Object open;

    @AfterEach
    void stop() {
        Probes.install(null);
    }

    private Runnable task(String name, RuntimeException failure) {
        return new Runnable() {
            @Override
            public void run() {
                events.add(name + (open == this ? " inside" : " outside"));
                if (failure != null) {
                    throw failure;
                }
            }

            @Override
            public String toString() {
                events.add("handler" + (open == null ? " outside" : " inside"));
                return name;
            }
        };
    }

    @Test
    @SuppressWarnings("unchecked")
    void eachTaskRunsInsideItsOwnHookHoweverItEnds() throws Exception {
        byte[] woven;
        try (InputStream file = getClass().getResourceAsStream("RunCallsTest$Runner.class")) {
            woven = ClassWeave.of(file.readAllBytes(), HandOverPoints.in("", false), -1, ClassWeave.Counts.CALLS)
                    .bytes();
        }
        Class<?> type = new ClassLoader(getClass().getClassLoader()) {
            Class<?> define() {
                return defineClass(null, woven, 0, woven.length);
            }
        }.define();
        Probes.install(new Hooks() {
            @Override
            protected Object enter(int hook, Object subject, Object detail, int number) {
                open = subject;
                return subject;
            }

            @Override
            protected void leave(Object token) {
                open = null;
            }
        });
        Consumer<List<Runnable>> runner =
                (Consumer<List<Runnable>>) type.getConstructor().newInstance();
        List<Runnable> tasks =
                List.of(task("a", null), task("b", new IllegalStateException()), task("c", new ArithmeticException()));

        assertThatThrownBy(() -> runner.accept(tasks)).isInstanceOf(ArithmeticException.class);
        assertThat(events).containsExactly("a inside", "b inside", "handler outside", "c inside");
        assertThat(open).isNull();
    }
}
