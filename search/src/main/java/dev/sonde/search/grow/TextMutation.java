package dev.sonde.search.grow;

import dev.sonde.search.value.Runs;
import java.util.List;
import java.util.function.Supplier;

/**
 * Changes a text. Most changes repeat something, since what is slow for its size is nearly always one thing many times.
 *
 * @param donor gives a text from some other request
 */
record TextMutation(RandomDraws dice, Supplier<String> donor) {
    private static final String PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    private static final List<String> ALPHABETS =
            List.of(PUNCTUATION, PUNCTUATION, PUNCTUATION, PUNCTUATION, "  \n\n\t\r", "aaAz019e\u00e9\u0301\u4e2d");

    /** One change adds no more than this, or twice the text: a cost that explodes is met before it hangs the server. */
    private static final int FIRST_GROWTH = 24;

    private static final int FRAGMENT = 16;

    String apply(String text) {
        int room = Math.max(FIRST_GROWTH, 2 * text.length());
        return switch (dice.below(12)) {
            case 0, 1 -> insert(text, pump(unit(text), room));
            case 2, 3 -> pump(unit(text), room);
            case 4 -> insert(text, unit(text));
            case 5 -> cut(text);
            case 6 -> repeatPart(text, room);
            case 7 -> Runs.of(text).resized(text.length() + dice.below(room));
            case 8, 9 -> editRun(text);
            case 10 -> {
                int count = dice.magnitude(room / 2);
                yield character().repeat(count) + fragment(text) + character().repeat(count);
            }
            default -> {
                String other = donor.get();
                yield dice.chance(0.5) ? other : text.substring(0, place(text)) + other.substring(place(other));
            }
        };
    }

    private String character() {
        String alphabet = dice.pick(ALPHABETS);
        return String.valueOf(alphabet.charAt(dice.below(alphabet.length())));
    }

    private String unit(String text) {
        return switch (dice.below(8)) {
            case 0, 1, 2 -> character();
            case 3, 4 -> character() + character();
            case 5 -> character() + character() + character();
            case 6 -> fragment(text);
            default -> fragment(donor.get());
        };
    }

    private String fragment(String text) {
        int from = dice.below(text.length());
        return text.isEmpty()
                ? character()
                : text.substring(from, Math.min(text.length(), from + dice.magnitude(FRAGMENT)));
    }

    private String pump(String unit, int room) {
        return unit.repeat(Math.max(4, (room / 2 + dice.below(room / 2)) / unit.length()));
    }

    /** The ends are where prefixes and missing closers matter, so they are chosen more often. */
    private int place(String text) {
        return dice.chance(0.3) ? dice.below(2) * text.length() : dice.below(text.length() + 1);
    }

    private String insert(String text, String part) {
        int at = place(text);
        return text.substring(0, at) + part + text.substring(at);
    }

    private String cut(String text) {
        int one = place(text);
        int other = dice.chance(0.5) ? place(text) : Math.min(text.length(), one + dice.magnitude(FRAGMENT));
        return text.substring(0, Math.min(one, other)) + text.substring(Math.max(one, other));
    }

    private String repeatPart(String text, int room) {
        int from = dice.below(text.length());
        String part = text.substring(from, Math.min(text.length(), from + dice.magnitude(2 * FRAGMENT)));
        return part.isEmpty() ? text : text.substring(0, from) + pump(part, room) + text.substring(from);
    }

    /** Changes every repeat of a run at once, keeps it alone, or drops a piece. */
    private String editRun(String text) {
        Runs runs = Runs.of(text);
        if (runs.pieces().isEmpty()) {
            return character();
        }
        int index = dice.below(runs.pieces().size());
        Runs.Piece piece = runs.pieces().get(index);
        String unit = switch (dice.below(5)) {
            case 0 -> "";
            case 1 -> cut(piece.unit());
            default -> insert(piece.unit(), character());
        };
        if (dice.chance(0.2)) {
            return piece.unit().repeat(Math.max(1, text.length() / piece.unit().length()));
        }
        int count = piece.count() == 1 || unit.isEmpty() ? 1 : Math.max(4, piece.length() / unit.length());
        return runs.with(index, new Runs.Piece(unit, count)).text();
    }
}
