package dev.sonde.agent.fleet;

import dev.sonde.wire.CpuModel;

/** What an instance runs on. It does without JMX, which the host may not have configured yet. */
final class MachineDescription {
    private MachineDescription() {}

    static String jdk() {
        return System.getProperty("java.vm.name") + " " + Runtime.version();
    }

    /** Call it once, at the start: later the host may have no file descriptor to spare. */
    static String hardware() {
        String architecture = System.getProperty("os.arch");
        return CpuModel.read().map(model -> architecture + " " + model).orElse(architecture);
    }
}
