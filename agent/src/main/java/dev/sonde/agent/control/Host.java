package dev.sonde.agent.control;

import dev.sonde.wire.Wire;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Describes this JVM. It uses JMX, so it is asked only once the host has started. */
final class Host {
    private Host() {}

    static Wire.Host.Builder describe() {
        List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
        return Wire.Host.newBuilder()
                .setJdk(System.getProperty("java.vm.name") + " " + Runtime.version())
                .setOs(System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                        + System.getProperty("os.arch"))
                .addAllFlags(flags)
                .setProcessors(Runtime.getRuntime().availableProcessors())
                .setMaxHeapBytes(Runtime.getRuntime().maxMemory());
    }
}
