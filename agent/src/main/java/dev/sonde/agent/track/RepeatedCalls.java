package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One execution's calls of one callee: how many there were, and how alike. For one thread at a time. */
final class RepeatedCalls {
    private static final int MOST_COMPARED = 64;
    private static final int MOST_LINES = 8;

    /** With its hashes, its lines and its message. */
    static final int BYTES = 400 + Long.BYTES * MOST_COMPARED;

    final Callee callee;
    private long calls;
    private long[] hashes = new long[1];
    private int hashed;
    private int duplicates;

    /** Those of the calls from the second on. Null once two were the same, or no more are looked up. */
    private @Nullable Set<StackTraceElement> lines = new HashSet<>();

    private boolean scattered;

    RepeatedCalls(Callee callee) {
        this.callee = callee;
    }

    /** Returns whether the call's line is wanted. */
    boolean add(long parameters) {
        calls++;
        if (parameters != ParameterHashes.UNKNOWN && hashed < MOST_COMPARED) {
            int earlier = 0;
            while (earlier < hashed && hashes[earlier] != parameters) {
                earlier++;
            }
            duplicates += earlier < hashed ? 1 : 0;
            hashes = hashed < hashes.length ? hashes : Arrays.copyOf(hashes, MOST_COMPARED);
            hashes[hashed++] = parameters;
        }
        return calls > 1 && lines != null;
    }

    /** The line is null if it is unknown, and then says nothing against a loop. Nor do very many calls. */
    void cameFrom(@Nullable StackTraceElement line) {
        scattered = line != null && lines != null && lines.add(line) && lines.size() < MOST_LINES;
        lines = scattered ? lines : null;
    }

    Wire.Examined message(long owner) {
        return Wire.Examined.newBuilder()
                .setOwner(owner)
                .setHttp(callee.http)
                .setText(callee.text)
                .setCalls(calls)
                .setScattered(scattered)
                .setCompared(Math.max(0, hashed - 1))
                .setDuplicates(duplicates)
                .build();
    }
}
