package dev.sonde.vertical.explain;

import dev.sonde.common.io.Resources;
import dev.sonde.profile.metric.Series;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What is known of a metric that can be a cause. Metrics without an entry, such as CPU time and throughput, restate a
 * slowdown or accompany it.
 *
 * @param nanos the time that one unit of it costs the use cases: 1 for a wait, and a generous guess for a count
 * @param effects the metrics that it raises in turn; {@code waits} stands for every wait
 */
record CandidateMetric(Role role, double nanos, Set<String> effects, String experiment) {
    private static final Map<String, CandidateMetric> BY_METRIC = load();

    /** How a metric's rise turns into time. */
    enum Role {
        /** Time that threads lose. */
        WAIT,
        /** Time that all threads lose at once. */
        PAUSE,
        /** Time within which any other cause may lie. */
        CONTAINER,
        /** A count. */
        UNIT,
        /** CPU time that competes with the use cases. */
        RIVAL,
        /** A count whose cost is the slow code and the compiling that follow it. */
        DEOPT,
        /** The offered load. */
        LOAD,
        /** The application's own count, whose cost is not known. */
        HINT
    }

    private static Map<String, CandidateMetric> load() {
        Map<String, CandidateMetric> all = new HashMap<>();
        for (Map<String, String> row : Resources.table(CandidateMetric.class, "suspects.csv")) {
            UnaryOperator<String> cell = name -> row.getOrDefault(name, "");
            all.put(
                    cell.apply("metric"),
                    new CandidateMetric(
                            Role.valueOf(cell.apply("role").toUpperCase(Locale.ROOT)),
                            Double.parseDouble(cell.apply("nanos")),
                            Set.of(cell.apply("leads to").split(" ", -1)),
                            cell.apply("experiment")));
        }
        return all;
    }

    static Set<String> metrics() {
        return BY_METRIC.keySet();
    }

    /**
     * Empty for a metric that cannot be a cause. A part of a metric is a candidate only if the application counts it
     * itself.
     */
    static Optional<CandidateMetric> of(Series series) {
        return Optional.ofNullable(BY_METRIC.get(series.metric().name()))
                .filter(candidate -> series.isWhole() || candidate.role == Role.HINT);
    }

    /** Whether the series can be a cause, and meets the condition. */
    static boolean is(Series series, Predicate<CandidateMetric> condition) {
        return of(series).filter(condition).isPresent();
    }

    boolean hasGuessedCost() {
        return role == Role.UNIT || role == Role.RIVAL || role == Role.DEOPT || role == Role.HINT;
    }

    boolean leadsTo(String metric) {
        CandidateMetric other = BY_METRIC.get(metric);
        return other != null
                && !other.equals(this)
                && (effects.contains(metric)
                        || (other.role == Role.CONTAINER && role != Role.CONTAINER && role != Role.HINT)
                        || (other.role == Role.WAIT && effects.contains("waits") && isQueue(metric)));
    }

    /** The waits that grow whenever threads are held up, by whatever. */
    private static boolean isQueue(String metric) {
        return metric.endsWith(".wait") || metric.startsWith("library.file.");
    }
}
