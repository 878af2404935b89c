package dev.sonde.record.target;

import com.sun.tools.attach.VirtualMachine;
import java.nio.file.Path;

/** Tells JVMs from other processes without signalling them. */
final class Jvms {
    private Jvms() {}

    static boolean isHotSpot(long pid) {
        if (!Proc.AVAILABLE) {
            return VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(Long.toString(pid)));
        }
        String maps = Proc.read(pid, "maps");
        // OpenJ9 has a libjvm.so too.
        return maps.contains("/libjvm.so") && !maps.contains("/libj9vm");
    }

    /** The id and program, without the arguments, which may hold secrets. */
    static String describe(ProcessHandle process) {
        return "process " + process.pid()
                + process.info()
                        .command()
                        .map(command -> " (" + Path.of(command).getFileName() + ")")
                        .orElse("");
    }
}
