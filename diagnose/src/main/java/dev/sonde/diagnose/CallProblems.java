package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Location;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Stack;
import dev.sonde.profile.summary.OutcallCost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the statements and outbound calls of one use case that are made in a loop, or are slow. */
public final class CallProblems {
    /** A batch or a commit does the work of many statements, so it is slow only at so many times a statement's limit. */
    private static final int WORK_OF_A_BATCH = 10;

    /** Calls count as the same if this share of them repeats an earlier one's parameters. */
    private static final double SAME = 0.9;

    /** A loop that fewer of the executions have is said to be so. */
    private static final double MOST_EXECUTIONS = 0.7;

    /** They end the work of other statements, and are no loop of their own. */
    private static final Set<String> ENDINGS = Set.of("commit", "rollback");

    /** The code that prepares a call and reads its answer, which a loop repeats too. */
    private static final Pattern AROUND_CALLS = Pattern.compile(
            ".*\\.(jdbc|sql|hikari|hibernate|persistence|ibatis|jooq|jdbi|postgresql|mysql|dbcp2?|agroal)\\..*"
                    + "|(jdk\\.internal\\.net\\.http|sun\\.net\\.www|okhttp3|org\\.apache\\.(hc|http))\\..*");

    /** One callee, with the part of its calls that is in loops. */
    private record Loop(OutcallCost cost, Repeats.Counts counts, double inLoops) {
        double calls() {
            return inLoops * (double) cost.calls();
        }

        double length() {
            return counts.loops() == 0
                    ? Objects.requireNonNullElse(cost.callsEach(), 0.0)
                    : (double) counts.callsInLoops() / (double) counts.loops();
        }
    }

    private final Period period;
    private final UseCaseTime time;
    private final List<OutcallCost> callees;

    /** The part of a callee's time that is at stake in a loop already. */
    private final Map<OutcallCost, Double> inLoops = new HashMap<>();

    /** What makes the calls' time a part of the latency. */
    private final double scale;

    private final MethodPattern aroundCalls = new MethodPattern(AROUND_CALLS);

    CallProblems(Period period, UseCaseTime time) {
        this.period = period;
        this.time = time;
        this.callees = period.callees(time.name);
        // Calls that run side by side take no more of the latency than all of it, and a lack of processors is not
        // theirs.
        double all = 1e6
                * callees.stream()
                        .mapToDouble(one -> Objects.requireNonNullElse(one.millis(), 0.0))
                        .sum();
        scale = time.executions == 0
                ? 1
                : Math.min(1, time.nanos / Math.max(1, all)) * (1 - time.starvedNanos / Math.max(1, time.nanos));
    }

    /** Whether a statement or call may be one of a loop. Those that Sonde could not tell apart have a name in brackets. */
    public static boolean canLoop(String text) {
        return !ENDINGS.contains(text) && !text.startsWith("(");
    }

    /** Whether calls that Sonde could not tell apart are so many that a loop may be among them. */
    static boolean mayHideLoop(OutcallCost cost) {
        return !canLoop(cost.text())
                && !ENDINGS.contains(cost.text())
                && Objects.requireNonNullElse(cost.callsEach(), 0.0) >= Repeats.LEAST_IN_A_LOOP;
    }

    public static String titleOfNPlusOne(boolean sql) {
        return sql ? "N+1 queries" : "N+1 calls";
    }

    public static String titleOfSlow(boolean sql, String text, boolean batch) {
        return "A slow " + (ENDINGS.contains(text) ? text : batch ? "batch" : sql ? "query" : "call");
    }

    /** From how many milliseconds one statement or call is slow. */
    public static double slowMillis(ProblemKind kind, String text, boolean batch) {
        return Threshold.of(kind).millis() * (batch || ENDINGS.contains(text) ? WORK_OF_A_BATCH : 1);
    }

    List<Suspect> loops() {
        Map<String, List<Loop>> byLine = new LinkedHashMap<>();
        for (OutcallCost cost : callees) {
            Loop loop = loopOf(cost);
            if (canLoop(cost.text()) && loop.length() >= Repeats.LEAST_IN_A_LOOP && loop.inLoops > 0) {
                String line = cost.method().isEmpty() ? cost.text() : cost.method() + ":" + cost.line();
                byLine.computeIfAbsent(cost.kind() + line, absent -> new ArrayList<>())
                        .add(loop);
            }
        }
        byLine.values().forEach(loops -> loops.forEach(loop -> inLoops.put(loop.cost, loop.inLoops)));
        return byLine.values().stream().map(this::ofLoops).toList();
    }

    /** Where no execution was examined, there is only the mean number of calls to go by. */
    private Loop loopOf(OutcallCost cost) {
        return period.repeats(cost)
                .map(counts ->
                        new Loop(cost, counts, (double) counts.callsInLoops() / (double) Math.max(1, counts.calls())))
                .orElse(new Loop(cost, Repeats.Counts.NONE, 1));
    }

    private Suspect ofLoops(List<Loop> loops) {
        Loop longest = Collections.max(loops, Comparator.comparingDouble(Loop::calls));
        OutcallCost most = longest.cost;
        Repeats.Counts counts = loops.stream().map(Loop::counts).reduce(Repeats.Counts.NONE, Repeats.Counts::plus);
        boolean sql = isSql(most);
        boolean same = counts.compared() > 0 && counts.duplicates() >= SAME * (double) counts.compared();
        Suspect suspect = about(
                same ? ProblemKind.REPEATED_CALL : ProblemKind.N_PLUS_ONE,
                same
                        ? (sql ? "The same query again and again" : "The same call again and again")
                        : titleOfNPlusOne(sql),
                most);
        double calls = loops.stream().mapToDouble(Loop::calls).sum();
        double exact = loops.stream()
                .mapToDouble(loop -> loop.inLoops * nanosOf(loop.cost))
                .sum();

        // The method's other calls keep their own time, and their share of the work around them.
        List<OutcallCost> neighbours = callees.stream()
                .filter(other ->
                        other.method().equals(most.method()) && other.kind().equals(most.kind()))
                .toList();
        List<StackTime> beneath = time.peek(beneath(most));
        double around = Math.max(
                        0,
                        StackTime.nanosOf(beneath)
                                - neighbours.stream().mapToDouble(this::nanosOf).sum())
                * calls
                / (double) neighbours.stream()
                        .filter(other -> !ENDINGS.contains(other.text()))
                        .mapToLong(OutcallCost::calls)
                        .sum();
        double share = Math.min(1, (exact + around) / Math.max(1, StackTime.nanosOf(beneath)));
        Set<StackTime> taken = new HashSet<>(beneath);
        time.takeShares(one -> taken.contains(one) ? share : 0);
        suspect.showing(beneath);
        // One call for all of them remains.
        suspect.nanos = (exact + around) * (1 - 1 / longest.length());
        suspect.samples = around > exact ? StackTime.samplesOf(beneath) : 0;
        suspect.calls = longest.length();

        if (loops.size() > 1) {
            suspect.evidence.add(
                    "The line repeats " + Amounts.count(loops.size() - 1.0) + " more in the same way, which makes "
                            + Amounts.count(Math.rint(
                                    loops.stream().mapToDouble(Loop::length).sum())) + " calls in all.");
        }
        if (longest.calls() < MOST_EXECUTIONS * longest.length() * (double) time.executions) {
            suspect.evidence.add(
                    "Only about " + Amounts.percent(longest.calls() / longest.length() / (double) time.executions)
                            + " of the executions have this loop.");
        }
        suspect.evidence.add(parameters(counts));
        if (loops.stream().anyMatch(loop -> loop.cost.millis() == null)) {
            suspect.evidence.add("The calls could not be timed, so more is at stake than is shown.");
        } else if (time.executions > 0) {
            suspect.evidence.add("The calls take " + Durations.format(time.millisEach(exact))
                    + (around > 0
                            ? ", and preparing them and reading their answers "
                                    + Durations.format(time.millisEach(around))
                            : "")
                    + ".");
        }
        period.places.caller(beneath).ifPresent(suspect.evidence::add);
        return suspect;
    }

    private static String parameters(Repeats.Counts counts) {
        if (counts.loops() == 0) {
            return "This recording does not say whether the calls are batches, or have the same parameters.";
        }
        String loops = "In " + Amounts.plural(counts.loops(), "examined loop") + ", ";
        return counts.compared() == 0
                ? loops + "the parameters could not be compared."
                : loops + Amounts.percent((double) counts.duplicates() / (double) counts.compared())
                        + " of the calls repeated an earlier one's parameters.";
    }

    /** Call it after {@link #loops}. */
    List<Suspect> slowOnes() {
        List<StackTime> inCalls = time.peek(CallProblems::isInCall);
        Map<String, Long> calleesByMethod =
                callees.stream().collect(Collectors.groupingBy(OutcallCost::method, Collectors.counting()));
        Map<String, List<StackTime>> byMethod =
                Places.groups(inCalls, stack -> callingMethod(stack, calleesByMethod.keySet())).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        List<Suspect> found = new ArrayList<>();
        for (OutcallCost cost : callees) {
            List<StackTime> beneath = byMethod.getOrDefault(cost.method(), List.of());
            // Rows that are fetched after the statement has returned are in the samples alone.
            boolean alone = calleesByMethod.getOrDefault(cost.method(), 0L) == 1;
            double outsideLoops = 1 - inLoops.getOrDefault(cost, 0.0);
            double nanos = outsideLoops * Math.max(nanosOf(cost), alone ? StackTime.nanosOf(beneath) : 0);
            double millisEach = nanos / 1e6 / Math.max(1, outsideLoops * (double) cost.calls());
            ProblemKind kind = isSql(cost) ? ProblemKind.SLOW_QUERY : ProblemKind.SLOW_CALL;
            if (nanos >= Threshold.of(kind).share() * time.ownNanos()
                    && millisEach >= slowMillis(kind, cost.text(), isBatch(cost))) {
                Suspect suspect = about(kind, titleOfSlow(isSql(cost), cost.text(), isBatch(cost)), cost)
                        .showing(beneath);
                suspect.nanos = nanos;
                suspect.calls = cost.callsEach();
                suspect.evidence.add("It took " + Durations.format(millisEach)
                        + (cost.calls() == 1
                                ? ", once."
                                : " on average, in " + Amounts.count((double) cost.calls()) + " calls."));
                found.add(suspect);
            }
        }
        boolean statements = callees.stream().anyMatch(CallProblems::isSql);
        time.take(one -> one.activity() == Activity.DATABASE
                ? statements
                : one.activity() == Activity.IO
                        && callingMethod(one.stack(), calleesByMethod.keySet()).isPresent());
        return found;
    }

    /** Executions were examined, and made none of its calls singly. */
    private boolean isBatch(OutcallCost cost) {
        return ENDINGS.contains(cost.text())
                || period.repeats(cost).filter(counts -> counts.calls() == 0).isPresent();
    }

    /** The stack's innermost method that is among those which make calls. */
    private static Optional<String> callingMethod(Stack stack, Set<String> methods) {
        return stack.frames().stream()
                .map(frame -> frame.method().qualifiedName())
                .filter(methods::contains)
                .findFirst();
    }

    private static boolean isInCall(StackTime one) {
        return one.activity() == Activity.DATABASE || one.activity() == Activity.IO;
    }

    private Suspect about(ProblemKind kind, String title, OutcallCost cost) {
        Suspect suspect = new Suspect(kind, time, title);
        suspect.at = cost.method().isEmpty() ? null : new Location(cost.method(), cost.file(), cost.line());
        suspect.statement = cost.text();
        suspect.tags.add(Remedies.tagOf(isSql(cost), cost.text()));
        suspect.event = isSql(cost) ? Event.SQL : Event.HTTP;
        suspect.covers = stack -> isBeneath(stack, cost);
        return suspect;
    }

    private static boolean isSql(OutcallCost cost) {
        return cost.kind().equals(Event.SQL.name());
    }

    private double nanosOf(OutcallCost cost) {
        return scale * 1e6 * Objects.requireNonNullElse(cost.millis(), 0.0);
    }

    private Predicate<StackTime> beneath(OutcallCost cost) {
        return one -> one.activity() != Activity.QUEUEING
                && one.activity() != Activity.GC
                && one.activity() != Activity.BLOCKED_LOOP
                && isBeneath(one.stack(), cost);
    }

    /** Whether the stack is of the calling line, or of the same method's own work on a statement or a request. */
    private boolean isBeneath(Stack stack, OutcallCost cost) {
        boolean around = false;
        for (Frame frame : stack.frames()) {
            if (cost.method().endsWith(frame.method().name())
                    && cost.method().equals(frame.method().qualifiedName())) {
                return around || frame.line() == cost.line();
            }
            around = !period.places.scope.isApplication(frame.method()) && (around || aroundCalls.fits(frame.method()));
        }
        return false;
    }
}
