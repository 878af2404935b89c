package dev.sonde.agent.sample;

import dev.sonde.agent.budget.HeapBudget;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Reads the CPU time of the process's threads from the kernel, under the ids that samples have too. */
final class ThreadClocks {
    /** A thread takes up to 400 bytes of the heap on its way to the weights, and the samples need the rest. */
    private static final long MAX_THREADS = HeapBudget.SAMPLING_BYTES / 1000;

    private static final long UNKNOWN = -1;

    private final File tasks;
    private Map<Long, Long> lastNanos = Map.of();

    ThreadClocks(File tasks) {
        this.tasks = tasks;
    }

    /** The CPU time since the last call, of each living thread for which that is known. */
    Map<Long, Long> advance() {
        Map<Long, Long> before = lastNanos;
        lastNanos = Map.of();
        String[] ids = tasks.list();
        if (ids == null || ids.length > MAX_THREADS) {
            return Map.of();
        }
        Map<Long, Long> now = new HashMap<>();
        Map<Long, Long> used = new HashMap<>();
        byte[] buffer = new byte[32];
        for (String id : ids) {
            Long thread = Long.valueOf(id);
            long nanos = read(id, buffer);
            // A thread that the last list lacked has started since.
            long earlier = before.getOrDefault(thread, before.isEmpty() ? UNKNOWN : 0);
            now.put(thread, nanos);
            // A kernel that keeps no such account says 0.
            if (earlier != UNKNOWN && nanos >= earlier && nanos > 0) {
                used.put(thread, nanos - earlier);
            }
        }
        lastNanos = now;
        return used;
    }

    private long read(String id, byte[] buffer) {
        try (InputStream in = new FileInputStream(new File(tasks, id + "/schedstat"))) {
            String text = new String(buffer, 0, Math.max(0, in.read(buffer)), StandardCharsets.ISO_8859_1);
            return Long.parseLong(text.split(" ", 2)[0]);
        } catch (IOException | NumberFormatException endedOrOutOfDescriptors) {
            return UNKNOWN;
        }
    }
}
