package dev.sonde.record.doctor;

import com.sun.tools.attach.VirtualMachine;
import java.util.Comparator;
import java.util.List;

/**
 * A JVM that allows attaching and that this user can see.
 *
 * @param main its main class or jar, without the arguments, which may hold secrets
 */
public record RunningJvm(long pid, String main) {
    /** Reads what the JVMs publish in the temp folder, and signals none of them. */
    static List<RunningJvm> list() {
        return VirtualMachine.list().stream()
                .filter(jvm -> jvm.id().matches("\\d{1,18}"))
                .map(jvm -> new RunningJvm(
                        Long.parseLong(jvm.id()), jvm.displayName().split("\\s", 2)[0]))
                .filter(jvm -> jvm.pid != ProcessHandle.current().pid())
                .sorted(Comparator.comparingLong(RunningJvm::pid))
                .toList();
    }
}
