package dev.sonde.search.value;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A text as a row of pieces, each a unit and how often it repeats. It lets a text grow or shrink and keep its shape. */
public record RepeatedText(List<Piece> pieces) {
    private static final int MAX_UNIT = 48;
    private static final int MIN_REPEATS = 4;

    /** Text between runs is a piece that occurs once. */
    public record Piece(String unit, int count) {
        public int length() {
            return unit.length() * count;
        }
    }

    public static RepeatedText of(String text) {
        List<Piece> pieces = new ArrayList<>();
        int plainFrom = 0;
        for (int at = 0; at < text.length(); ) {
            Piece run = longestRun(text, at);
            if (run.count < MIN_REPEATS) {
                at++;
                continue;
            }
            if (at > plainFrom) {
                pieces.add(new Piece(text.substring(plainFrom, at), 1));
            }
            pieces.add(run);
            at += run.length();
            plainFrom = at;
        }
        if (plainFrom < text.length()) {
            pieces.add(new Piece(text.substring(plainFrom), 1));
        }
        return new RepeatedText(List.copyOf(pieces));
    }

    private static Piece longestRun(String text, int from) {
        Piece best = new Piece("", 0);
        for (int unit = 1; unit <= MAX_UNIT && from + MIN_REPEATS * unit <= text.length(); unit++) {
            // A unit that fits twice into the run already found is a multiple of that run's unit, or no unit at all.
            if (2 * unit <= best.length()) {
                continue;
            }
            int end = from + unit;
            while (end < text.length() && text.charAt(end) == text.charAt(end - unit)) {
                end++;
            }
            int count = (end - from) / unit;
            if (count >= MIN_REPEATS && count * unit > best.length()) {
                best = new Piece(text.substring(from, from + unit), count);
            }
        }
        return best;
    }

    public RepeatedText with(int index, Piece piece) {
        List<Piece> changed = new ArrayList<>(pieces);
        changed.set(index, piece);
        return new RepeatedText(List.copyOf(changed));
    }

    public String text() {
        return pieces.stream().map(piece -> piece.unit.repeat(piece.count)).collect(Collectors.joining());
    }

    /** The text at about this length: by its runs where they make up much of it, otherwise cut off or repeated whole. */
    public String resized(int length) {
        String text = text();
        int inRuns = pieces.stream()
                .filter(piece -> piece.count > 1)
                .mapToInt(Piece::length)
                .sum();
        int plain = text.length() - inRuns;
        if (text.isEmpty() || 3 * inRuns < text.length() || length <= plain) {
            return text.isEmpty()
                    ? "a".repeat(length)
                    : text.repeat(length / text.length() + 1).substring(0, length);
        }
        double factor = (double) (length - plain) / inRuns;
        return new RepeatedText(pieces.stream()
                        .map(piece -> piece.count > 1
                                ? new Piece(piece.unit, Math.max(1, (int) (piece.count * factor)))
                                : piece)
                        .toList())
                .text();
    }
}
