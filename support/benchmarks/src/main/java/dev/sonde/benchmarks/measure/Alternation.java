package dev.sonde.benchmarks.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs the sides of a comparison in turn, so that a machine that drifts treats them alike. */
public final class Alternation {
    private Alternation() {}

    /** Each side's results, by round. Each round starts one side further on. */
    public static <T> List<List<T>> run(int rounds, List<Callable<T>> sides) throws Exception {
        List<List<T>> results = new ArrayList<>();
        for (int side = 0; side < sides.size(); side++) {
            results.add(new ArrayList<>());
        }
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < sides.size(); turn++) {
                int side = (round + turn) % sides.size();
                results.get(side).add(sides.get(side).call());
            }
        }
        return results;
    }
}
