package dev.sonde.record.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What Linux's /proc and /sys, beneath {@code root}, say. */
record Kernel(Path root) {
    /** The first symbols may be per-CPU offsets, which are zero even where addresses are shown. */
    private static final int SYMBOLS_READ = 1000;

    CheckResult proc() {
        return read("proc/self/status").isEmpty()
                ? CheckResult.limited(
                        "proc",
                        "/proc cannot be read, so Sonde cannot tell which process owns a port.",
                        "mount -t proc proc /proc")
                : CheckResult.ok("proc", "/proc can be read.");
    }

    /** {@code perfEvents} is whether the sampler really opened one. */
    CheckResult stacks(boolean perfEvents) {
        String paranoid = setting("perf_event_paranoid");
        if (perfEvents) {
            return CheckResult.ok(
                    "kernel stacks", "The sampler may use perf events (perf_event_paranoid is " + paranoid + ").");
        }
        boolean allowed = paranoid.matches("-\\d+|0|1");
        return CheckResult.limited(
                "kernel stacks",
                "The sampler has no perf events (perf_event_paranoid is " + paranoid
                        + ") and uses timers. Time in the kernel still counts, but is charged to the system call.",
                (allowed
                                ? "The setting allows them, so a sandbox does not."
                                : "sudo sysctl kernel.perf_event_paranoid=1")
                        + (allowed ? " In" : "; in") + " a container, also allow perf_event_open (--cap-add PERFMON).");
    }

    CheckResult symbols() {
        String restrict = setting("kptr_restrict");
        return showsAddresses()
                ? CheckResult.ok("kernel symbols", "Kernel functions can be named (kptr_restrict is " + restrict + ").")
                : CheckResult.limited(
                        "kernel symbols",
                        "Kernel addresses are hidden (kptr_restrict is " + restrict
                                + "), so stacks have no kernel frames.",
                        "sudo sysctl kernel.kptr_restrict=0 kernel.perf_event_paranoid=1");
    }

    private boolean showsAddresses() {
        try (Stream<String> symbols = Files.lines(root.resolve("proc/kallsyms"), ISO_8859_1)) {
            return symbols.limit(SYMBOLS_READ).anyMatch(symbol -> !symbol.matches("0+ .*"));
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    CheckResult cpuLimit() {
        OptionalDouble cores =
                read("proc/self/cgroup").lines().flatMapToDouble(this::quotas).min();
        return cores.isEmpty()
                ? CheckResult.ok("cpu limit", "No cgroup quota limits the CPU.")
                : CheckResult.limited(
                        "cpu limit",
                        String.format(
                                Locale.ROOT,
                                "A cgroup allows %.2f cores. Throttling adds to wall time and latency, but not to CPU time.",
                                cores.getAsDouble()),
                        "To compare latencies, raise the quota, or pin to cores (--cpuset-cpus) instead.");
    }

    /**
     * The quotas, in cores, of the group on one line of /proc/self/cgroup and of all groups above it. The smallest
     * applies.
     */
    private DoubleStream quotas(String membership) {
        String[] fields = membership.split(":", 3);
        if (fields.length < 3) {
            return DoubleStream.empty();
        }
        boolean version2 = fields[1].isEmpty();
        if (!version2 && !List.of(fields[1].split(",", -1)).contains("cpu")) {
            return DoubleStream.empty();
        }
        return Stream.iterate(Path.of(fields[2]), group -> group != null, Path::getParent)
                .map(group -> version2
                        ? read("sys/fs/cgroup" + group + "/cpu.max")
                        : read("sys/fs/cgroup/cpu" + group + "/cpu.cfs_quota_us") + " "
                                + read("sys/fs/cgroup/cpu" + group + "/cpu.cfs_period_us"))
                .filter(limit -> limit.matches("\\d+ [1-9]\\d*"))
                .map(limit -> limit.split(" ", 2))
                .mapToDouble(limit -> Double.parseDouble(limit[0]) / Double.parseDouble(limit[1]));
    }

    private String setting(String name) {
        String value = read("proc/sys/kernel/" + name);
        return value.isEmpty() ? "unknown" : value;
    }

    /** Empty if the file is absent or closed to this user. */
    private String read(String file) {
        try (Stream<String> lines = Files.lines(root.resolve(file), ISO_8859_1)) {
            // Not readString: it reads one byte first, and a sysctl file yields nothing after its first read.
            return String.join("\n", lines.toList()).strip();
        } catch (IOException | UncheckedIOException e) {
            return "";
        }
    }
}
