package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;

/** Calls and branches of the methods that ran. Not safe for threads. */
final class Tally {
    private final Map<Long, long[]> byMethod = new HashMap<>();

    void add(long method, long calls, long branches) {
        long[] counts = byMethod.get(method);
        if (counts == null) {
            byMethod.put(method, new long[] {calls, branches});
        } else {
            counts[0] += calls;
            counts[1] += branches;
        }
    }

    /** Adds another tally, or with a sign of -1 takes it away. */
    void add(Tally other, int sign) {
        other.byMethod.forEach((method, counts) -> add(method, sign * counts[0], sign * counts[1]));
    }

    void writeTo(Wire.Execution.Builder execution) {
        byMethod.forEach((method, counts) -> {
            if ((counts[0] | counts[1]) != 0) {
                execution.addMethods(method).addCalls(counts[0]).addBranches(counts[1]);
            }
        });
    }
}
