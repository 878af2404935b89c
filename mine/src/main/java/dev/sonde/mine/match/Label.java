package dev.sonde.mine.match;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A pattern node's attributes, by their numbers in the {@link Corpus} and in ascending order.
 *
 * @param id tells unequal labels apart in a canonical form
 */
@SuppressWarnings("ArrayRecordComponent") // Read in the innermost loops, and never compared.
public record Label(int id, int[] attributes) {
    /** For a pattern that is never put in canonical form. */
    public static Label of(int... attributes) {
        return new Label(-1, attributes);
    }

    public Label with(int attribute) {
        return of(IntStream.concat(Arrays.stream(attributes), IntStream.of(attribute))
                .sorted()
                .toArray());
    }

    public boolean has(int attribute) {
        return Arrays.binarySearch(attributes, attribute) >= 0;
    }
}
