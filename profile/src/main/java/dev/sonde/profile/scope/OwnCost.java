package dev.sonde.profile.scope;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the stacks that one method is blamed for, and finds the leaf and the application's line behind most of them. */
public final class OwnCost {
    private record Line(Method method, int number) {}

    private final Map<Method, Double> leaves = new HashMap<>();
    private final Map<Line, Double> lines = new HashMap<>();
    private double total;

    /** The stack must not be empty. */
    public void add(Stack stack, double cost, CodeScope scope) {
        total += cost;
        leaves.merge(stack.frames().get(0).method(), cost, Double::sum);
        scope.applicationFrame(stack)
                .map(frame -> new Line(frame.method(), frame.line()))
                .ifPresent(line -> lines.merge(line, cost, Double::sum));
    }

    public double total() {
        return total;
    }

    /** The innermost frame of most of the cost; null if nothing was added. */
    public @Nullable Method leaf() {
        return heaviest(leaves, Comparator.naturalOrder());
    }

    /** Null if no stack passed through the application. */
    public @Nullable Location applicationLine(Map<String, String> sourceFiles) {
        Line line = heaviest(lines, Comparator.comparing(Line::method).thenComparingInt(Line::number));
        return line == null ? null : Location.of(line.method, line.number, sourceFiles);
    }

    private static <K> @Nullable K heaviest(Map<K, Double> costs, Comparator<K> ties) {
        return costs.entrySet().stream()
                .min(Map.Entry.<K, Double>comparingByValue().reversed().thenComparing(Map.Entry::getKey, ties))
                .map(Map.Entry::getKey)
                .orElse(null);
    }
}
