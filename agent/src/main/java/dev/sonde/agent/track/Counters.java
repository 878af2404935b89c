package dev.sonde.agent.track;

import dev.sonde.wire.Protocol;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Pages of call and branch counters. One thread at a time writes them; any may read them, and be a little behind. Their
 * size follows the classes that ran, not those that are woven, so thousands of parked threads can each keep their own.
 */
final class Counters {
    private static final class Page {
        final int number;
        final long[] counts;

        Page(int number, int size) {
            this.number = number;
            this.counts = new long[size];
        }
    }

    /** Open addressing, at most half full. */
    private volatile @Nullable Page[] table = new Page[8];

    private int used;

    /**
     * The pages by number, as probes read them, or null if the lane has to look each up again after every switch.
     * Counters that are few and last can afford a table as long as the list of woven classes.
     */
    long @Nullable [][] direct;

    static Counters lasting() {
        Counters counters = new Counters();
        counters.direct = new long[0][];
        return counters;
    }

    long[] page(int number, int size) {
        Page page = table[slot(table, number)];
        if (page == null) {
            if (2 * ++used > table.length) {
                grow();
            }
            page = new Page(number, size);
            table[slot(table, number)] = page;
        }
        // A class that was loading while an earlier plan was removed keeps a probe with that plan's page number.
        return page.counts.length == size ? page.counts : new long[size];
    }

    private static int slot(@Nullable Page[] table, int number) {
        int at = (number * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
        for (Page page = table[at]; page != null && page.number != number; page = table[at]) {
            at = (at + 1) & (table.length - 1);
        }
        return at;
    }

    private void grow() {
        @Nullable Page[] larger = new Page[2 * table.length];
        for (Page page : table) {
            if (page != null) {
                larger[slot(larger, page.number)] = page;
            }
        }
        table = larger;
    }

    void addTo(Tally tally) {
        for (Page page : table) {
            for (int i = 0; page != null && i < page.counts.length; i += 2) {
                if ((page.counts[i] | page.counts[i + 1]) != 0) {
                    tally.add(Protocol.methodId(page.number, i / 2), page.counts[i], page.counts[i + 1]);
                }
            }
        }
    }

    void clear() {
        for (Page page : table) {
            if (page != null) {
                Arrays.fill(page.counts, 0);
            }
        }
    }
}
