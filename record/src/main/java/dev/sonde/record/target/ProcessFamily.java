package dev.sonde.record.target;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A launched process and all that it started. A process whose parent has ended is no descendant any more, so members
 * are also known by their session, by a mark in their environment, and by their agent's socket.
 */
final class ProcessFamily {
    static final String MARK = "SONDE_LAUNCH";
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Process launched;
    private final ProcessHandle root;
    private final Instant start;
    private final PrivateFolder folder;
    private final Set<ProcessHandle> known = new LinkedHashSet<>();

    ProcessFamily(Process launched, PrivateFolder folder) {
        this.launched = launched;
        this.root = launched.toHandle();
        this.start = root.info().startInstant().orElseGet(() -> startOf(ProcessHandle.current()));
        this.folder = folder;
        known.add(root);
    }

    synchronized List<ProcessHandle> members() {
        if (Proc.AVAILABLE) {
            String mark = MARK + "=" + folder.path() + "\0";
            // Once the root's id belongs to another process, so does the session of that number.
            boolean ownSession = ProcessHandle.of(root.pid()).map(root::equals).orElse(true);
            ProcessHandle.allProcesses()
                    .filter(process ->
                            !known.contains(process) && !startOf(process).isBefore(start))
                    .filter(process ->
                            (ownSession && Proc.session(process.pid()).equals(Optional.of(root.pid())))
                                    || Proc.read(process.pid(), "environ").contains(mark))
                    .forEach(known::add);
        }
        folder.pids().stream()
                .flatMap(pid -> ProcessHandle.of(pid).stream())
                .filter(process -> !known.contains(process) && madeItsSocket(process))
                .forEach(known::add);
        known.removeIf(process -> !isRunning(process));
        List.copyOf(known)
                .forEach(
                        process -> process.descendants().filter(Proc::isRunning).forEach(known::add));
        return List.copyOf(known);
    }

    /** On Linux without /proc, a handle takes every process for ended, and only one's own child is known. */
    private boolean isRunning(ProcessHandle process) {
        return Proc.isRunning(process) || (!Proc.AVAILABLE && process.equals(root) && launched.isAlive());
    }

    /** A scan can miss a process that forks and ends during it, so only a second empty one counts. */
    boolean hasEnded() {
        return IntStream.range(0, 2).allMatch(scan -> members().isEmpty());
    }

    /** Asks every member to end, and kills those that have not after a few seconds. */
    void end() {
        Set<ProcessHandle> asked = new HashSet<>();
        boolean ended = Polling.until(
                () -> {
                    if (asked.stream().anyMatch(this::isRunning)) {
                        return false;
                    }
                    List<ProcessHandle> members = members();
                    members.stream().filter(asked::add).forEach(ProcessHandle::destroy);
                    return members.isEmpty();
                },
                GRACE);
        if (!ended) {
            Polling.until(
                    () -> {
                        List<ProcessHandle> members = members();
                        members.forEach(ProcessHandle::destroyForcibly);
                        return members.isEmpty();
                    },
                    GRACE);
        }
    }

    /**
     * A socket may outlive its JVM, whose id may then go to an unrelated process. Such a process is younger than the
     * socket.
     */
    private boolean madeItsSocket(ProcessHandle process) {
        Instant started = startOf(process);
        Instant made =
                Instant.ofEpochMilli(folder.socket(process.pid()).toFile().lastModified());
        return !started.isBefore(start) && !started.isAfter(made);
    }

    private static Instant startOf(ProcessHandle process) {
        return process.info().startInstant().orElse(Instant.MIN);
    }
}
