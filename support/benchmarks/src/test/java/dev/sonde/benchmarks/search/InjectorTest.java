package dev.sonde.benchmarks.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.profile.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class InjectorTest {
    private static final double AN_HOUR = 3_600_000;
    private static final Method FIRST = new Method(Host.class.getName(), "first", "()V");
    private static final Method SECOND = new Method(Host.class.getName(), "second", "()V");

    private int questions;

    @Test
    @Timeout(120)
    void delaysTheChosenMethodAndNoOther(@TempDir Path folder) throws Exception {
        Injector injector = new Injector(folder);
        String flag = injector.jvmFlag(List.of(FIRST, SECOND));
        try (ChildProcess host = ChildProcess.start(
                Checkout.java(flag, "-cp", "target/test-classes", Host.class.getName()), folder.resolve("log"))) {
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
        }
    }

    private String ask(ChildProcess host) throws IOException, InterruptedException {
        host.type("?");
        return host.awaitLog(Pattern.compile("answer " + ++questions + ": (\\w+)\n"))
                .group(1);
    }

    /** For each byte of input, calls both methods and prints the one that is held up. */
    static final class Host {
        private Host() {}

        public static void main(String[] args) throws IOException {
            for (int question = 1; System.in.read() >= 0; question++) {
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
                System.out.println("answer " + question + ": " + held);
            }
        }

        static void first() {}

        static void second() {}
    }
}
