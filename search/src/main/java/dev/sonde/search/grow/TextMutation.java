package dev.sonde.search.grow;

import dev.sonde.search.value.RepeatedText;
import java.util.List;
import java.util.function.Supplier;

/**
 * Changes a text. Most changes repeat something, since what is slow for its size is nearly always one thing many times.
 *
 * @param otherText gives a text from some other request
 */
record TextMutation(RandomDraws draws, Supplier<String> otherText) {
    private static final String PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    private static final List<String> ALPHABETS =
            List.of(PUNCTUATION, PUNCTUATION, PUNCTUATION, PUNCTUATION, "  \n\n\t\r", "aaAz019e\u00e9\u0301\u4e2d");

    /**
     * One change adds at most this many characters, or twice the text. A cost that explodes is then noticed before it
     * hangs the server.
     */
    private static final int FIRST_GROWTH = 24;

    private static final int FRAGMENT = 16;

    String apply(String text) {
        int room = Math.max(FIRST_GROWTH, 2 * text.length());
        return switch (draws.below(12)) {
            case 0, 1 -> insert(text, repeated(unit(text), room));
            case 2, 3 -> repeated(unit(text), room);
            case 4 -> insert(text, unit(text));
            case 5 -> cut(text);
            case 6 -> repeatPart(text, room);
            case 7 -> RepeatedText.of(text).resized(text.length() + draws.below(room));
            case 8, 9 -> editRun(text);
            case 10 -> {
                int count = draws.magnitude(room / 2);
                yield character().repeat(count) + fragment(text) + character().repeat(count);
            }
            default -> {
                String other = otherText.get();
                yield draws.chance(0.5) ? other : text.substring(0, place(text)) + other.substring(place(other));
            }
        };
    }

    private String character() {
        String alphabet = draws.pick(ALPHABETS);
        return String.valueOf(alphabet.charAt(draws.below(alphabet.length())));
    }

    private String unit(String text) {
        return switch (draws.below(8)) {
            case 0, 1, 2 -> character();
            case 3, 4 -> character() + character();
            case 5 -> character() + character() + character();
            case 6 -> fragment(text);
            default -> fragment(otherText.get());
        };
    }

    private String fragment(String text) {
        int from = draws.below(text.length());
        return text.isEmpty()
                ? character()
                : text.substring(from, Math.min(text.length(), from + draws.magnitude(FRAGMENT)));
    }

    private String repeated(String unit, int room) {
        return unit.repeat(Math.max(4, (room / 2 + draws.below(room / 2)) / unit.length()));
    }

    /** The ends are where prefixes and missing closers matter, so they are chosen more often. */
    private int place(String text) {
        return draws.chance(0.3) ? draws.below(2) * text.length() : draws.below(text.length() + 1);
    }

    private String insert(String text, String part) {
        int at = place(text);
        return text.substring(0, at) + part + text.substring(at);
    }

    private String cut(String text) {
        int one = place(text);
        int other = draws.chance(0.5) ? place(text) : Math.min(text.length(), one + draws.magnitude(FRAGMENT));
        return text.substring(0, Math.min(one, other)) + text.substring(Math.max(one, other));
    }

    private String repeatPart(String text, int room) {
        int from = draws.below(text.length());
        String part = text.substring(from, Math.min(text.length(), from + draws.magnitude(2 * FRAGMENT)));
        return part.isEmpty() ? text : text.substring(0, from) + repeated(part, room) + text.substring(from);
    }

    /** Changes every repeat of a run at once, keeps it alone, or drops a piece. */
    private String editRun(String text) {
        RepeatedText runs = RepeatedText.of(text);
        if (runs.pieces().isEmpty()) {
            return character();
        }
        int index = draws.below(runs.pieces().size());
        RepeatedText.Piece piece = runs.pieces().get(index);
        String unit = switch (draws.below(5)) {
            case 0 -> "";
            case 1 -> cut(piece.unit());
            default -> insert(piece.unit(), character());
        };
        if (draws.chance(0.2)) {
            return piece.unit().repeat(Math.max(1, text.length() / piece.unit().length()));
        }
        int count = piece.count() == 1 || unit.isEmpty() ? 1 : Math.max(4, piece.length() / unit.length());
        return runs.with(index, new RepeatedText.Piece(unit, count)).text();
    }
}
