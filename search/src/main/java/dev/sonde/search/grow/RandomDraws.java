package dev.sonde.search.grow;

import java.util.List;
import java.util.random.RandomGenerator;

/** The draws that mutation is made of. */
record RandomDraws(RandomGenerator random) {
    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** From 0 to {@code bound - 1}. */
    int below(int bound) {
        return random.nextInt(Math.max(1, bound));
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** From 1 to {@code most}, with each order of magnitude as likely as the next. */
    int magnitude(int most) {
        return (int) Math.pow(Math.max(1, most) + 1.0, random.nextDouble());
    }
}
