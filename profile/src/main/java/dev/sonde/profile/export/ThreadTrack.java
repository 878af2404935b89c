package dev.sonde.profile.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One thread's samples of one event, merged into nested slices: the use case, and the stack beneath it. */
final class ThreadTrack {
    /** Perfetto drops slices that are nested deeper than 512. */
    private static final int MAX_DEPTH = 500;

    private record Stretch(long startNanos, long nanos, long slackNanos, String useCase, StackKey path) {
        int depth() {
            return Math.min(MAX_DEPTH, offset() + path.size());
        }

        int offset() {
            return useCase.isEmpty() ? 0 : 1;
        }

        /** How many slices, from the outside, the two have in common. */
        int shared(Stretch other) {
            if (!useCase.equals(other.useCase)) {
                return 0;
            }
            int level = offset();
            int depth = Math.min(depth(), other.depth());
            while (level < depth && path.get(level - offset()) == other.path.get(level - offset())) {
                level++;
            }
            return level;
        }
    }

    private final List<Stretch> stretches = new ArrayList<>();

    /** The next sample continues this one if it comes no later than {@code slackNanos} after its end. */
    void add(long startNanos, long nanos, long slackNanos, String useCase, StackKey path) {
        stretches.add(new Stretch(startNanos, nanos, slackNanos, useCase, path));
    }

    void write(TraceEvents out, int track, String category, List<String> names) throws IOException {
        stretches.sort(Comparator.comparingLong(Stretch::startNanos));
        int open = 0;
        for (int i = 0; i < stretches.size(); i++) {
            Stretch stretch = stretches.get(i);
            for (; open < stretch.depth(); open++) {
                if (open < stretch.offset()) {
                    out.begin(track, stretch.startNanos, "useCase", stretch.useCase);
                } else {
                    out.begin(
                            track, stretch.startNanos, category, names.get(stretch.path.get(open - stretch.offset())));
                }
            }
            long end = stretch.startNanos + stretch.nanos;
            int staysOpen = 0;
            if (i + 1 < stretches.size() && stretches.get(i + 1).startNanos <= end + stretch.slackNanos) {
                end = stretches.get(i + 1).startNanos;
                staysOpen = stretch.shared(stretches.get(i + 1));
            }
            for (; open > staysOpen; open--) {
                out.end(track, end);
            }
        }
    }
}
