package dev.sonde.benchmarks.search;

import dev.sonde.profile.Method;
import java.util.List;

/** Where some methods stand in a ranking, from 1, best first. */
record Ranks(List<Integer> places) {
    static final int TOP = 10;

    /** Also the rank of a method that is lower or absent, so that a short ranking gains nothing by being short. */
    static final int LAST = 100;

    static Ranks of(List<Method> methods, List<Method> ranking) {
        return new Ranks(methods.stream()
                .map(ranking::indexOf)
                .map(index -> index < 0 ? LAST : Math.min(LAST, index + 1))
                .sorted()
                .toList());
    }

    long captured() {
        return places.stream().filter(place -> place <= TOP).count();
    }

    double mean() {
        return places.stream().mapToInt(place -> place).average().orElseThrow();
    }
}
