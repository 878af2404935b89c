package dev.sonde.agent.resources;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * How many more threads the process may start. A JVM starts some of its own after the agent, and fails if it cannot; its
 * shutdown hooks need more. So the agent must not find the limit by running into it.
 */
public final class ThreadRoom {
    /** The agent's eight, and twice as many for the host. */
    private static final long LEAST_THREADS = 24;

    private static final long UNLIMITED = Integer.MAX_VALUE;

    private final Path root;

    /** The kernel's files are read beneath {@code root}. One that is missing sets no limit. */
    ThreadRoom(Path root) {
        this.root = root;
    }

    /** Throws if the agent's threads would be among the last that the host may start. */
    public static void require() throws IOException {
        long free = new ThreadRoom(Path.of("/")).free(LEAST_THREADS);
        if (free < LEAST_THREADS) {
            throw new IOException(
                    "this JVM may start only " + free
                            + " more threads, which it may need itself; raise ulimit -u, or its container's limit on processes");
        }
    }

    /** Counting stops once it is sure that there are {@code enough}. */
    long free(long enough) {
        return Math.max(0, Math.min(freeForUser(enough), freeInGroups()));
    }

    /** The limit of ulimit -u is on all threads of one user, and does not bind root. */
    private long freeForUser(long enough) {
        long user = numberAfter("Uid:", read("proc/self/status"), 0);
        long limit = numberAfter("Max processes", read("proc/self/limits"), UNLIMITED);
        if (user == 0 || limit == UNLIMITED) {
            return UNLIMITED;
        }
        // The number after the slash is that of the whole machine's threads.
        long free = limit - numberAfter("/", read("proc/loadavg"), limit);
        String[] entries = free >= enough ? null : root.resolve("proc").toFile().list();
        if (entries == null) {
            return Math.max(free, enough);
        }
        free = limit;
        for (String entry : entries) {
            String status = Character.isDigit(entry.charAt(0)) ? read("proc/" + entry + "/status") : "";
            if (numberAfter("Uid:", status, -1) == user) {
                free -= numberAfter("Threads:", status, 0);
            }
        }
        return free;
    }

    /** Each cgroup from the process's own up to the root may have a limit. */
    private long freeInGroups() {
        long free = UNLIMITED;
        for (String line : read("proc/self/cgroup").split("\n", -1)) {
            String[] fields = line.split(":", 3);
            // Version 2 names no controller, and mounts all of them in one tree.
            if (fields.length == 3 && (fields[1].isEmpty() || fields[1].equals("pids"))) {
                for (File group = new File(fields[2]); group != null; group = group.getParentFile()) {
                    String folder = "sys/fs/cgroup/" + fields[1] + group + "/";
                    long limit = numberAfter("", read(folder + "pids.max"), UNLIMITED);
                    if (limit != UNLIMITED) {
                        free = Math.min(free, limit - numberAfter("", read(folder + "pids.current"), 0));
                    }
                }
            }
        }
        return free;
    }

    private String read(String file) {
        try (InputStream in = new FileInputStream(new File(root.toFile(), file))) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException absent) {
            return "";
        }
    }

    /** Gives {@code otherwise} if the label is missing, or is followed by a word such as max or unlimited. */
    private static long numberAfter(String label, String text, long otherwise) {
        int at = text.indexOf(label);
        String rest = at < 0 ? "" : text.substring(at + label.length()).stripLeading();
        int digits = 0;
        while (digits < rest.length() && Character.isDigit(rest.charAt(digits))) {
            digits++;
        }
        try {
            return digits == 0 ? otherwise : Long.parseLong(rest, 0, digits, 10);
        } catch (NumberFormatException tooLarge) {
            return otherwise;
        }
    }
}
