package dev.sonde.wire.meter;

import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells whether a tool finds in /proc and /sys what its agent would. In different containers they do not. */
public final class KernelView {
    private KernelView() {}

    /** For the agent. Without /proc it adds nothing. */
    public static Wire.Hello.Builder describe(Wire.Hello.Builder hello) {
        try {
            String process = Files.readSymbolicLink(Path.of("/proc/self")).toString();
            return hello.setNamespaces(namespaces())
                    .setProcess(Long.parseLong(process))
                    .setNowNanos(System.nanoTime());
        } catch (IOException | RuntimeException noProc) {
            return hello;
        }
    }

    /**
     * For a tool on the same machine, which began to connect at {@code askedNanos}. The agent's clock must have stood
     * between then and now, or else their readings could not be put side by side.
     */
    public static boolean isShared(Wire.Hello hello, long askedNanos) {
        try {
            return hello.getProcess() > 0
                    && hello.getNowNanos() >= askedNanos
                    && hello.getNowNanos() <= System.nanoTime()
                    && hello.getNamespaces().equals(namespaces());
        } catch (IOException noProc) {
            return false;
        }
    }

    private static String namespaces() throws IOException {
        StringBuilder all = new StringBuilder();
        for (String kind : List.of("pid", "mnt", "cgroup")) {
            all.append(Files.readSymbolicLink(Path.of("/proc/self/ns", kind)));
        }
        return all.toString();
    }
}
