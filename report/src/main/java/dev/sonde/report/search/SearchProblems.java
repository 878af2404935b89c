package dev.sonde.report.search;

import dev.sonde.common.Amounts;
import dev.sonde.diagnose.CallProblems;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Repeats;
import dev.sonde.report.text.LikelyProblem;
import dev.sonde.search.SearchResult;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.contrast.Outbound;
import dev.sonde.search.trace.Fitness;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the statements and outbound calls that make a search's slow requests slow. */
public final class SearchProblems {
    private final List<Bottleneck> bottlenecks;
    private final boolean byElapsedTime;

    /** By the costliest statement or call of each, and in their order. */
    private final Map<Outbound, LikelyProblem> problems = new LinkedHashMap<>();

    private @Nullable LikelyProblem largest;

    public SearchProblems(SearchResult result) {
        bottlenecks = result.causes().bottlenecks();
        byElapsedTime = result.setup().fitness() == Fitness.TIME;
        List<Outbound> outbound = result.causes().outbound();
        for (Outbound one : outbound) {
            LikelyProblem.Call call = callOf(one);
            if (isLoop(one)) {
                List<Outbound> loop = outbound.stream()
                        .filter(other -> isLoop(other)
                                && callOf(other).line().equals(call.line())
                                && Objects.equals(other.trigger(), one.trigger()))
                        .toList();
                if (loop.get(0).equals(one)) {
                    double slow = loop.stream().mapToDouble(Outbound::slowCalls).sum();
                    double fast = loop.stream().mapToDouble(Outbound::fastCalls).sum();
                    add(ProblemKind.N_PLUS_ONE, loop, sides(Amounts.count(slow), Amounts.count(fast)));
                }
            } else if (call.isSlowAt(millisEach(one))) {
                add(
                        call.slowKind(),
                        List.of(one),
                        sides(Amounts.time(1e6 * one.slowMillis()), Amounts.time(1e6 * one.fastMillis())));
            }
        }
    }

    public List<LikelyProblem> all() {
        return List.copyOf(problems.values());
    }

    /** The problem of which this is the costliest statement or call. */
    Optional<LikelyProblem> of(Outbound one) {
        return Optional.ofNullable(problems.get(one));
    }

    /** The problem that is the search's largest cause, unless other code is. */
    public Optional<LikelyProblem> largestCause() {
        return Optional.ofNullable(largest);
    }

    private static String sides(String slow, String fast) {
        return slow + " in a slow request, " + fast + " in a fast one";
    }

    private static LikelyProblem.Call callOf(Outbound one) {
        return new LikelyProblem.Call(one.kind().equals(Event.SQL.name()), one.text(), one.site());
    }

    private static double millisEach(Outbound one) {
        return one.slowMillis() / Math.max(1, one.slowCalls());
    }

    /** Whether most of its excess is from more calls, and not from slower ones. */
    private static boolean isLoop(Outbound one) {
        return CallProblems.canLoop(one.text())
                && one.slowCalls() >= Repeats.LEAST_IN_A_LOOP
                && 2 * (one.slowCalls() - one.fastCalls()) * millisEach(one) >= one.slowMillis() - one.fastMillis();
    }

    private void add(ProblemKind kind, List<Outbound> calls, String figures) {
        Outbound first = calls.get(0);
        List<Bottleneck> atLine =
                bottlenecks.stream().filter(one -> isAt(one, first.site())).toList();
        List<String> methods = atLine.stream()
                .flatMap(one -> Stream.concat(
                        Stream.of(one.method(), one.site().leaf()),
                        one.site().path().stream().map(Location::method)))
                .filter(Objects::nonNull)
                .toList();
        LikelyProblem problem = LikelyProblem.of(kind, callOf(first), "", figures, methods);
        problems.put(first, problem);
        if (largest == null && (bottlenecks.isEmpty() || leads(calls, atLine))) {
            largest = problem;
        }
    }

    /** Whether the line costs as much as the first bottleneck, or is the greater part of it. */
    private boolean leads(List<Outbound> calls, List<Bottleneck> atLine) {
        Bottleneck first = bottlenecks.get(0);
        boolean isPart = first.method().equals(calls.get(0).site().method())
                || atLine.stream()
                        .anyMatch(one -> first.method().equals(one.site().drivenBy()));
        return costOf(calls, atLine) >= (isPart ? 0.5 : 1) * first.inTrigger();
    }

    /**
     * What the line costs its slow request, in the search's unit. The calls' own time leaves out the work of preparing them
     * and reading their answers, which the line's bottlenecks have.
     */
    private double costOf(List<Outbound> calls, List<Bottleneck> atLine) {
        double sampled = atLine.stream()
                .filter(one -> atLine.stream()
                        .noneMatch(other -> other.method().equals(one.site().drivenBy())))
                .mapToDouble(Bottleneck::inTrigger)
                .sum();
        return Math.max(
                sampled,
                byElapsedTime ? calls.stream().mapToDouble(Outbound::slowMillis).sum() : 0);
    }

    private static boolean isAt(Bottleneck one, Location site) {
        Location at = Objects.requireNonNullElse(
                one.site().applicationLine(),
                new Location(one.method(), "", one.site().line()));
        return at.method().equals(site.method()) && at.line() == site.line();
    }
}
