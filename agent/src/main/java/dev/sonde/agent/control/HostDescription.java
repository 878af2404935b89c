package dev.sonde.agent.control;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.wire.Wire;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/** Describes this JVM. */
final class HostDescription {
    private HostDescription() {}

    /** It asks one bean of JMX, which starts neither the MBean server nor logging. */
    static Wire.Host.Builder describe() {
        List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
        return Wire.Host.newBuilder()
                .setJdk(System.getProperty("java.vm.name") + " " + Runtime.version())
                .setOs(System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                        + System.getProperty("os.arch"))
                .addAllFlags(flags)
                .setProcessors(Runtime.getRuntime().availableProcessors())
                .setUptimeMillis(ManagementFactory.getRuntimeMXBean().getUptime())
                .setMaxHeapBytes(Runtime.getRuntime().maxMemory());
    }

    static long mainThread() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount()];
        return Arrays.stream(threads, 0, root.enumerate(threads))
                .filter(thread -> thread.getName().equals("main"))
                .mapToLong(Carrier::idOf)
                .min()
                .orElse(0);
    }
}
