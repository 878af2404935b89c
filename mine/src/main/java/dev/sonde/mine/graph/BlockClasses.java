package dev.sonde.mine.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sorts blocks into classes of similar ones. At a similarity of 1, a class is one sequence of instructions. Below that,
 * blocks are taken commonest first. Each joins the class whose leader (its first block) is most similar, by the Jaccard
 * index of their instructions as multisets, or else starts a class. Comparing with leaders alone keeps a chain of small
 * differences from joining unlike blocks.
 */
final class BlockClasses {
    private static final double ROUNDING = 1e-9;

    /** Of the leaders that share a rare instruction, this many are compared, so that time stays linear. */
    private static final int MAX_COMPARED = 200;

    private record Leader(int number, Set<String> tokens) {}

    private final double similarity;
    private final Map<List<String>, Integer> counts = new LinkedHashMap<>();
    private final Map<String, List<Leader>> leadersByToken = new HashMap<>();

    BlockClasses(double similarity) {
        this.similarity = similarity;
    }

    /** Counts one block, and returns it. */
    List<String> add(List<String> block) {
        counts.merge(block, 1, Integer::sum);
        return block;
    }

    /** The class of each block, counted from 1. */
    Map<List<String>, Integer> classes() {
        Map<String, Integer> commonness = new HashMap<>();
        counts.keySet().forEach(block -> tokens(block).forEach(token -> commonness.merge(token, 1, Integer::sum)));
        Comparator<String> rarestFirst = Comparator.<String>comparingInt(token -> commonness.getOrDefault(token, 0))
                .thenComparing(Comparator.naturalOrder());
        List<List<String>> blocks = new ArrayList<>(counts.keySet());
        blocks.sort(Comparator.comparingInt(block -> -counts.getOrDefault(block, 0)));
        Map<List<String>, Integer> classes = new HashMap<>();
        int leaders = 0;
        for (List<String> block : blocks) {
            Set<String> tokens = tokens(block);
            // Two sets that are alike enough share one of this many of their rarest members.
            List<String> rarest = tokens.stream()
                    .sorted(rarestFirst)
                    .limit(
                            similarity < 1
                                    ? tokens.size() - (int) Math.ceil(similarity * tokens.size() - ROUNDING) + 1
                                    : 0)
                    .toList();
            Leader leader = mostSimilar(tokens, rarest).orElse(new Leader(leaders + 1, tokens));
            if (leader.number > leaders) {
                leaders++;
                rarest.forEach(token -> leadersByToken
                        .computeIfAbsent(token, absent -> new ArrayList<>())
                        .add(leader));
            }
            classes.put(block, leader.number);
        }
        return classes;
    }

    private Optional<Leader> mostSimilar(Set<String> tokens, List<String> rarest) {
        return rarest.stream()
                .flatMap(token -> leadersByToken.getOrDefault(token, List.of()).stream())
                .limit(MAX_COMPARED)
                .filter(leader -> jaccard(tokens, leader.tokens) >= similarity - ROUNDING)
                .max(Comparator.comparingDouble(leader -> jaccard(tokens, leader.tokens)));
    }

    private static double jaccard(Set<String> one, Set<String> other) {
        double shared = (double) one.stream().filter(other::contains).count();
        return shared / (one.size() + other.size() - shared);
    }

    /** The multiset as a set, in which a word's repeats are numbered. */
    private static Set<String> tokens(List<String> block) {
        Map<String, Integer> repeats = new HashMap<>();
        return block.stream()
                .map(word -> repeats.merge(word, 1, Integer::sum) + " " + word)
                .collect(Collectors.toSet());
    }
}
