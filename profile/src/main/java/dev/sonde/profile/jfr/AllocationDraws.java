package dev.sonde.profile.jfr;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The interval with which each thread's next allocation sample was drawn. HotSpot draws the distance to it when the thread
 * starts and at each sample. So after Sonde's agent has changed the interval, every thread has one more sample to come that
 * stands for the old one.
 */
final class AllocationDraws {
    private static final int MAX_THREADS = 100_000;

    /** By the thread's Java id, with the one that was seen longest ago first. */
    private final Map<Long, Long> intervalBytes = new LinkedHashMap<>(16, 0.75f, true);

    /** Notes a thread that lives under this interval. Wall samples bring each thread into the chunk in which it starts. */
    void notice(long thread, long presentBytes) {
        intervalBytes.putIfAbsent(thread, presentBytes);
        if (intervalBytes.size() > MAX_THREADS) {
            intervalBytes.remove(intervalBytes.keySet().iterator().next());
        }
    }

    /** The interval that the thread's sample stands for. An id of 0 is that of no thread in particular. */
    long take(long thread, long presentBytes) {
        notice(thread, presentBytes);
        Long drawn = intervalBytes.put(thread, presentBytes);
        return drawn == null || thread == 0 ? presentBytes : drawn;
    }
}
