package dev.sonde.record.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux's /proc says of a process. A process that has gone, or may not be read, gives empty answers. */
public final class Proc {
    static final boolean AVAILABLE = Files.exists(Path.of("/proc/self/status"));

    private static final int SIGQUIT = 3;

    private Proc() {}

    static Path path(long pid, String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }

    static String read(long pid, String name) {
        try {
            return Files.readString(path(pid, name), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    /** The values of one line of the status file. */
    static List<String> status(long pid, String key) {
        return read(pid, "status")
                .lines()
                .filter(line -> line.startsWith(key + ":"))
                .findFirst()
                .map(line -> List.of(line.substring(key.length() + 1).strip().split("\\s+")))
                .orElse(List.of());
    }

    /** Unlike {@link ProcessHandle#isAlive}, false for an ended process that nobody has reaped. */
    static boolean isRunning(ProcessHandle process) {
        boolean zombie = status(process.pid(), "State").contains("Z")
                && status(process.pid(), "Threads").contains("1");
        return !zombie && process.isAlive();
    }

    static Optional<Long> session(long pid) {
        String stat = read(pid, "stat");
        // After the name, which may hold anything: state, parent, group, session.
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
        return fields.length < 5 ? Optional.empty() : Optional.of(Long.valueOf(fields[3]));
    }

    /** The id by which the process knows itself, which differs in a container. */
    static long innerPid(long pid) {
        List<String> ids = status(pid, "NSpid");
        return ids.isEmpty() ? pid : Long.parseLong(ids.get(ids.size() - 1));
    }

    /** What the process's open descriptors lead to, such as {@code socket:[4711]}. Empty if they cannot be listed. */
    static Optional<List<String>> descriptors(long pid) {
        try (Stream<Path> links = Files.list(path(pid, "fd"))) {
            return Optional.of(links.map(Proc::targetOf).toList());
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static String targetOf(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }

    public static boolean hasPerfEvents(long pid) {
        return descriptors(pid).orElse(List.of()).stream().anyMatch(target -> target.contains("[perf_event]"));
    }

    static boolean catchesQuit(long pid) {
        return status(pid, "SigCgt").stream()
                .anyMatch(mask -> (Long.parseUnsignedLong(mask, 16) & (1L << (SIGQUIT - 1))) != 0);
    }
}
