package dev.sonde.wire.meter;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the process's cgroups. Inside a container, its own group is mounted as the root. */
final class ControlGroups {
    private final Path mount;
    private final List<String[]> memberships;

    ControlGroups(Path root, Path process) {
        mount = root.resolve("sys/fs/cgroup");
        memberships = memberships(process);
    }

    /** Each has a number, its controllers and its path. Version 2 names no controller. */
    private static List<String[]> memberships(Path process) {
        try {
            return Files.readAllLines(process.resolve("cgroup"), StandardCharsets.ISO_8859_1).stream()
                    .map(line -> line.split(":", 3))
                    .filter(fields -> fields.length == 3)
                    .toList();
        } catch (IOException noProc) {
            // The mount's own files are tried, and their absence is the cause.
            return List.of();
        }
    }

    private Optional<String> pathOf(String controller) {
        return memberships.stream()
                .filter(fields -> List.of(fields[1].split(",", -1)).contains(controller))
                .map(fields -> fields[2].substring(1))
                .findFirst();
    }

    /** The nearest group that has a CPU quota. */
    Path withCpuQuota() {
        Optional<String> version1 = pathOf("cpu");
        Path top = version1.isPresent() ? mount.resolve("cpu") : mount;
        Path own = top.resolve(version1.or(() -> pathOf("")).orElse(""));
        for (Path folder = own; folder != null && !folder.equals(top); folder = folder.getParent()) {
            if (isQuota(folder.resolve("cpu.max")) || isQuota(folder.resolve("cpu.cfs_quota_us"))) {
                return folder;
            }
        }
        return top;
    }

    /** The process's own group of version 2, which a system with both versions mounts in a subfolder. */
    Path unified() {
        Path top = Files.isDirectory(mount.resolve("unified")) ? mount.resolve("unified") : mount;
        Path own = top.resolve(pathOf("").orElse(""));
        return Files.isDirectory(own) ? own : top;
    }

    /** No limit is written as max, or as -1. */
    private static boolean isQuota(Path file) {
        try {
            return new KernelFile(file, false).read().numberAt(0, 0) > 0;
        } catch (IOException noController) {
            return false;
        }
    }
}
