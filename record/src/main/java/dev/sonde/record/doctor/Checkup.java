package dev.sonde.record.doctor;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.sun.tools.attach.VirtualMachine;
import dev.sonde.common.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** All checks of this machine, as this user, and the JVMs that could be measured. */
@JsonPropertyOrder("canRecord")
public record Checkup(@JsonProperty("checks") List<CheckResult> findings, List<RunningJvm> jvms) {
    /** Holds the agent's socket, and the sampler's library while it loads. */
    private static final Path TMP = Path.of("/tmp");

    public static Checkup run() {
        boolean linux = System.getProperty("os.name").equals("Linux");
        boolean attach = ModuleLayer.boot().findModule("jdk.attach").isPresent();
        Kernel kernel = new Kernel(Path.of("/"));
        List<CheckResult> findings = new ArrayList<>(List.of(java(), attach(attach), system(), tempFolder(TMP)));
        if (linux) {
            findings.add(kernel.proc());
            findings.add(kernel.cpuLimit());
        }
        findings.addAll(AgentTrial.run(kernel, linux, TMP));
        return new Checkup(List.copyOf(findings), attach ? RunningJvm.list() : List.of());
    }

    @JsonProperty
    public boolean canRecord() {
        return findings.stream().noneMatch(finding -> finding.status() == CheckResult.Status.FAILED);
    }

    private static CheckResult java() {
        return CheckResult.ok(
                "java",
                System.getProperty("java.vm.name") + " " + Runtime.version() + " in "
                        + System.getProperty("java.home"));
    }

    private static CheckResult attach(boolean present) {
        return present
                ? CheckResult.ok("attach", "The module jdk.attach is there, so " + Setting.PID + " can be used.")
                : CheckResult.limited(
                        "attach",
                        "This Java lacks the module jdk.attach, so " + Setting.PID + " cannot be used.",
                        "Set JAVA_HOME to a full JDK, or let Sonde start the program with -- COMMAND.");
    }

    private static CheckResult system() {
        return CheckResult.ok(
                "system",
                System.getProperty("os.name") + " " + System.getProperty("os.version") + " on "
                        + System.getProperty("os.arch") + ", processors: "
                        + Runtime.getRuntime().availableProcessors() + ", user: " + System.getProperty("user.name"));
    }

    static CheckResult tempFolder(Path tmp) {
        try {
            Path file = Files.createTempFile(tmp, "sonde-doctor", null);
            try {
                // On a noexec mount, access(2) denies this whatever the mode.
                return file.toFile().setExecutable(true) && Files.isExecutable(file)
                        ? CheckResult.ok("temp folder", tmp + " is writable and may hold programs.")
                        : CheckResult.limited(
                                "temp folder",
                                tmp + " is mounted noexec, so the sampler's library cannot load from it.",
                                "Start the measured JVM with -Done.profiler.extractPath=DIR, for a folder that may"
                                        + " hold programs.");
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            return CheckResult.failed(
                    "temp folder",
                    "Cannot write in " + tmp + " (" + e + "), where the agent listens.",
                    "Make it writable; in a read-only container, mount one with --tmpfs /tmp:exec.");
        }
    }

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
}
