package com.example.problems;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Measures a word's edit distance to each of 20,000 others with Commons Text. The twin skips those whose letters differ
 * too much.
 */
public final class SpellingHints {
    private static final int MAX_EDITS = 2;

    /** A word, and a bit for each letter that it has. */
    private record Word(String text, int letters) {
        Word(String text) {
            this(text, text.chars().map(letter -> 1 << (letter - 'a')).reduce(0, (a, b) -> a | b));
        }
    }

    private final LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    private final List<Word> dictionary = new ArrayList<>();
    private final boolean mended;

    private SpellingHints(Launch launch) {
        mended = launch.mended();
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            dictionary.add(new Word(random.ints(7 + i % 6, 'a', 'z' + 1)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining())));
        }
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.undertow(launch, "/hints", new SpellingHints(launch)::hints);
        Launch.ready();
    }

    private List<String> hints(int number) {
        Word typed = new Word(dictionary.get(number % dictionary.size()).text() + "e");
        List<String> hints = new ArrayList<>();
        for (Word word : dictionary) {
            // An edit takes away at most one letter, and brings at most one.
            if (mended && Integer.bitCount(word.letters() ^ typed.letters()) > 2 * MAX_EDITS) {
                continue;
            }
            if (distance.apply(typed.text(), word.text()) <= MAX_EDITS) { // The problem.
                hints.add(word.text());
            }
        }
        return hints;
    }
}
