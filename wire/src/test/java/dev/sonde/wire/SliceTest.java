package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SliceTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void anyTwoBucketsAreDrawnIndependently() {
        long both = Stream.generate(() -> Slice.draw(0.25, random))
                .limit(8000)
                .filter(slice -> slice.holds(0) && slice.holds(1))
                .count();

        assertThat(both).isBetween(400L, 600L);
    }

    @Test
    void aSmallerSliceIsPartOfTheLarger() {
        Slice slice = Slice.draw(0.5, random);
        Slice smaller = slice.resized(0.25);

        assertThat(IntStream.range(0, CodeHash.BUCKETS).filter(smaller::holds))
                .isNotEmpty()
                .allMatch(slice::holds);
    }
}
