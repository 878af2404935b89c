package dev.sonde.mine.span;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.PatternShape;
import dev.sonde.mine.match.Support;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A pattern with its supports. */
public record Frequent(PatternShape shape, Support support) {
    /**
     * The pattern as users see it, with its nodes in the order of control.
     *
     * @param edges pairs of indexes into {@code nodes}
     */
    public record Written(
            List<List<String>> nodes,
            List<List<Integer>> edges,
            @JsonUnwrapped Support support) {
        /** In one line, with a word for each node. Only the nodes that a jump leads to are numbered. */
        public String form(List<String> words) {
            BitSet goesOn = new BitSet();
            Map<Integer, List<Integer>> jumps = new HashMap<>();
            BitSet targets = new BitSet();
            for (List<Integer> edge : edges) {
                if (edge.get(1) == edge.get(0) + 1) {
                    goesOn.set(edge.get(0));
                } else {
                    jumps.computeIfAbsent(edge.get(0), absent -> new ArrayList<>())
                            .add(edge.get(1));
                    targets.set(edge.get(1));
                }
            }
            IntFunction<String> number = node -> "#" + targets.get(0, node + 1).cardinality();
            StringBuilder form = new StringBuilder();
            for (int node = 0; node < words.size(); node++) {
                form.append(node == 0 ? "" : goesOn.get(node - 1) ? " -> " : "; ")
                        .append(targets.get(node) ? number.apply(node) + " " : "")
                        .append(words.get(node));
                jumps.getOrDefault(node, List.of())
                        .forEach(target -> form.append(" {-> " + number.apply(target) + "}"));
            }
            return form.toString();
        }
    }

    public Written written(Corpus corpus) {
        int[] order = shape.flowOrder();
        List<List<String>> nodes = Arrays.stream(order)
                .mapToObj(node -> corpus.names(shape.label(node)))
                .toList();
        return new Written(nodes, shape.edgesIn(order), support);
    }
}
