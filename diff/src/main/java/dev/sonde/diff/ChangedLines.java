package dev.sonde.diff;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines at which a finding's cost changed, though an edit may have moved all of them. Each side is the cost of
 * the use case's stacks, for the same amount of work.
 */
public final class ChangedLines {
    private static final int MOST_LINES = 200;

    private final DiffFinding finding;
    private final Map<Stack, Double> cheapSide;
    private final Map<Stack, Double> costlySide;
    private final Map<Method, Boolean> isFound = new HashMap<>();

    public ChangedLines(DiffFinding finding, Map<Stack, Double> before, Map<Stack, Double> after) {
        this.finding = finding;
        this.cheapSide = finding.change() > 0 ? before : after;
        this.costlySide = finding.change() > 0 ? after : before;
    }

    /** Whether it is in one method's stacks, so that a line can be named. */
    public static boolean concern(DiffFinding finding) {
        return finding.place().isInMethods() && finding.place() != DiffFinding.Place.EVERYWHERE;
    }

    /** The line of the finding's own method, with its callees; 0 if unknown. */
    public int inMethod() {
        Function<Stack, Optional<Frame>> own = stack -> indexIn(stack).map(stack.frames()::get);
        return grown(lines(cheapSide, own), lines(costlySide, own));
    }

    /** The application's line that leads to most of the change; null if there is none, or nothing to add to the method's name. */
    public @Nullable Location inApplication(CodeScope scope, Map<String, String> sourceFiles) {
        Function<Stack, Optional<Frame>> nearest = stack -> indexIn(stack)
                .filter(index -> finding.place() != DiffFinding.Place.SELF || index == scope.blamedIndex(stack))
                .flatMap(index -> scope.applicationFrame(stack, index));
        Map<Method, Double> growth = new TreeMap<>();
        costlySide.forEach((stack, cost) ->
                nearest.apply(stack).ifPresent(frame -> growth.merge(withoutSignature(frame), cost, Double::sum)));
        cheapSide.forEach((stack, cost) -> nearest.apply(stack)
                .ifPresent(frame -> growth.computeIfPresent(withoutSignature(frame), (method, sum) -> sum - cost)));
        if (growth.isEmpty()) {
            return null;
        }
        Method method =
                Collections.max(growth.entrySet(), Map.Entry.comparingByValue()).getKey();
        Function<Stack, Optional<Frame>> inIt = stack ->
                nearest.apply(stack).filter(frame -> withoutSignature(frame).equals(method));
        int line = grown(lines(cheapSide, inIt), lines(costlySide, inIt));
        return line == 0 && method.qualifiedName().equals(finding.method())
                ? null
                : Location.of(method, line, sourceFiles);
    }

    private static Method withoutSignature(Frame frame) {
        return new Method(frame.method().owner(), frame.method().name(), "");
    }

    /** The index of the innermost frame of the finding's method. */
    private Optional<Integer> indexIn(Stack stack) {
        return IntStream.range(0, stack.frames().size())
                .filter(index -> isFound.computeIfAbsent(
                        stack.frames().get(index).method(),
                        method -> method.qualifiedName().equals(finding.method())))
                .boxed()
                .findFirst();
    }

    private static SortedMap<Integer, Double> lines(Map<Stack, Double> side, Function<Stack, Optional<Frame>> frameOf) {
        SortedMap<Integer, Double> lines = new TreeMap<>();
        side.forEach((stack, cost) -> frameOf.apply(stack)
                .filter(frame -> frame.line() > 0)
                .ifPresent(frame -> lines.merge(frame.line(), cost, Double::sum)));
        return lines;
    }

    /** The line of {@code costly} that exceeds its counterpart most, once the two are aligned in order; 0 if it has none. */
    static int grown(SortedMap<Integer, Double> cheap, SortedMap<Integer, Double> costly) {
        List<Map.Entry<Integer, Double>> a = heaviest(cheap);
        List<Map.Entry<Integer, Double>> b = heaviest(costly);
        // The cost that the lines from i and from j on can have in common. An unmoved line wins a close call.
        double[][] common = new double[a.size() + 1][b.size() + 1];
        for (int i = a.size() - 1; i >= 0; i--) {
            for (int j = b.size() - 1; j >= 0; j--) {
                double less = Math.min(a.get(i).getValue(), b.get(j).getValue());
                double more = Math.max(a.get(i).getValue(), b.get(j).getValue());
                boolean unmoved = a.get(i).getKey().equals(b.get(j).getKey());
                double match = less * (1 + less / more + (unmoved ? 0.5 : 0));
                common[i][j] = Math.max(match + common[i + 1][j + 1], Math.max(common[i + 1][j], common[i][j + 1]));
            }
        }
        int line = 0;
        double most = 0;
        for (int i = 0, j = 0; j < b.size(); ) {
            if (i < a.size() && common[i][j] == common[i + 1][j]) {
                i++;
                continue;
            }
            boolean matched = i < a.size() && common[i][j] != common[i][j + 1];
            double excess = b.get(j).getValue() - (matched ? a.get(i++).getValue() : 0);
            if (excess > most) {
                most = excess;
                line = b.get(j).getKey();
            }
            j++;
        }
        return line;
    }

    private static List<Map.Entry<Integer, Double>> heaviest(SortedMap<Integer, Double> lines) {
        return lines.entrySet().stream()
                .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                .limit(MOST_LINES)
                .sorted(Map.Entry.comparingByKey())
                .toList();
    }
}
