package dev.sonde.benchmarks.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.profile.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class InjectorTest {
    private static final double AN_HOUR = 3_600_000;
    private static final Method FIRST = new Method(Host.class.getName(), "first", "()V");
    private static final Method SECOND = new Method(Host.class.getName(), "second", "()V");

    @Test
    @Timeout(120)
    void delaysTheChosenMethodAndNoOther(@TempDir Path folder) throws IOException {
        Injector injector = new Injector(folder);
        String flag = injector.jvmFlag(List.of(FIRST, SECOND));
        Process host = new ProcessBuilder(Checkout.java(flag, "-cp", "target/test-classes", Host.class.getName()))
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(ask(host)).isEqualTo("none");
            injector.set(host.pid(), new Delays(List.of(FIRST), AN_HOUR));
            assertThat(ask(host)).isEqualTo("first");
            injector.set(host.pid(), new Delays(List.of(SECOND), AN_HOUR));
            assertThat(ask(host)).isEqualTo("second");
            injector.set(host.pid(), Delays.NONE);
            assertThat(ask(host)).isEqualTo("none");

            Method other = new Method(Host.class.getName(), "first", "(I)V");
            assertThatThrownBy(() -> injector.set(host.pid(), new Delays(List.of(other), 1)))
                    .hasMessageContaining("No delay could be put into");
        } finally {
            host.destroyForcibly();
        }
    }

    private static String ask(Process host) throws IOException {
        host.getOutputStream().write('?');
        host.getOutputStream().flush();
        // A later JDK warns of each attach.
        return host.inputReader(UTF_8)
                .lines()
                .filter(line -> !line.startsWith("WARNING"))
                .findFirst()
                .orElseThrow();
    }

    /** For each byte of input, calls both methods and prints the one that is held up. */
    static final class Host {
        private Host() {}

        public static void main(String[] args) throws IOException {
            while (System.in.read() >= 0) {
                Thread thread = new Thread(() -> {
                    first();
                    second();
                });
                thread.start();
                while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
                    Thread.onSpinWait();
                }
                String held = "none";
                for (StackTraceElement frame : thread.getStackTrace()) {
                    if (frame.getMethodName().matches("first|second")) {
                        held = frame.getMethodName();
                    }
                }
                LockSupport.unpark(thread);
                System.out.println(held);
            }
        }

        static void first() {}

        static void second() {}
    }
}
