package dev.sonde.agent.track;

import dev.sonde.wire.Protocol;
import java.util.Arrays;

/** Pages of call and branch counters. One thread at a time writes them; any may read them, and be a little behind. */
final class Counters {
    private volatile long[][] pages = new long[0][];

    long[][] pages() {
        return pages;
    }

    long[] page(int page, int size) {
        long[][] known = pages;
        if (page >= known.length) {
            known = Arrays.copyOf(known, page + 1 + page / 4);
        }
        if (known[page] == null) {
            known[page] = new long[size];
        }
        pages = known;
        return known[page];
    }

    void addTo(Tally tally) {
        long[][] known = pages;
        for (int page = 0; page < known.length; page++) {
            long[] counters = known[page];
            for (int i = 0; counters != null && i < counters.length; i += 2) {
                if ((counters[i] | counters[i + 1]) != 0) {
                    tally.add(Protocol.methodId(page, i / 2), counters[i], counters[i + 1]);
                }
            }
        }
    }

    void clear() {
        for (long[] counters : pages) {
            if (counters != null) {
                Arrays.fill(counters, 0);
            }
        }
    }
}
