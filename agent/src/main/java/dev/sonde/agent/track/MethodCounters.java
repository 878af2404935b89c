package dev.sonde.agent.track;

import dev.sonde.wire.Wire;

/** Calls and branches of the methods that ran. Not safe for threads. */
final class MethodCounters {
    interface Visitor {
        void accept(long method, long calls, long branches);
    }

    private static final int WORDS = 3;

    /** Open addressing, at most three quarters full: a method's id plus one, its calls, and its branches. */
    private long[] table = new long[8 * WORDS];

    private int size;

    void add(long method, long calls, long branches) {
        int slots = table.length / WORDS;
        int slot = (int) ((method * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) & (slots - 1);
        while (table[slot * WORDS] != 0 && table[slot * WORDS] != method + 1) {
            slot = (slot + 1) & (slots - 1);
        }
        if (table[slot * WORDS] == 0 && 4 * size >= 3 * slots) {
            MethodCounters larger = new MethodCounters();
            larger.table = new long[2 * table.length];
            forEach(larger::add);
            table = larger.table;
            size = larger.size;
            add(method, calls, branches);
            return;
        }
        size += table[slot * WORDS] == 0 ? 1 : 0;
        table[slot * WORDS] = method + 1;
        table[slot * WORDS + 1] += calls;
        table[slot * WORDS + 2] += branches;
    }

    long bytes() {
        return (long) Long.BYTES * table.length;
    }

    void forEach(Visitor visitor) {
        for (int at = 0; at < table.length; at += WORDS) {
            if (table[at] != 0) {
                visitor.accept(table[at] - 1, table[at + 1], table[at + 2]);
            }
        }
    }

    void writeTo(Wire.Execution.Builder execution) {
        forEach((method, calls, branches) ->
                execution.addMethods(method).addCalls(calls).addBranches(branches));
    }
}
