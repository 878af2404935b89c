package dev.sonde.fleet.store;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stored data that cannot be read. Their files stay where they are, and answers leave them out and say so.
 *
 * @param segment null if it is not known what they are
 * @param fault names the file, relative to the data folder, and what is wrong with it
 */
public record SetAside(@Nullable Segment segment, String fault) {
    /** An answer names no more, so that a failing disk does not bury it. The collector's output has them all. */
    private static final int NAMED = 5;

    /** What an answer about an application should say. Null stands for all applications. */
    public static List<String> sentences(List<SetAside> all, @Nullable String app) {
        List<SetAside> own = all.stream()
                .filter(one ->
                        app == null || one.segment == null || one.segment.app().equals(app))
                .toList();
        List<String> sentences = new ArrayList<>(
                own.stream().limit(NAMED).map(SetAside::sentence).toList());
        if (own.size() > NAMED) {
            sentences.add(own.size() - NAMED + " more are set aside. The collector's output names them.");
        }
        return sentences;
    }

    public String sentence() {
        return what() + " may be missing: " + fault + ". Nothing was deleted from the collector's folder;"
                + " restore the file from a backup.";
    }

    private String what() {
        if (segment == null) {
            return "Uploads of any application";
        }
        String release = segment.app() + " " + segment.release();
        long uploads = segment.rowsOf(SegmentTable.UPLOADS);
        return segment.has(SegmentTable.SYMBOLS)
                ? "A code table of " + release
                : uploads + (uploads == 1 ? " upload of " : " uploads of ") + release + ", from "
                        + time(segment.firstMillis()) + " to " + time(segment.lastMillis()) + ",";
    }

    private static Instant time(long epochMillis) {
        return Instant.ofEpochMilli(epochMillis).truncatedTo(ChronoUnit.SECONDS);
    }
}
