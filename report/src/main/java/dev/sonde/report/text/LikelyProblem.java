package dev.sonde.report.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sonde.diagnose.CallProblems;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.diagnose.Remedies;
import dev.sonde.profile.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A loop of statements or outbound calls, or a slow one, as {@code diagnose} would name it. Searches and fleets only count
 * and time calls: they compare no parameters and cannot tell a batch, so the name is no more than likely.
 *
 * @param summary as in "likely N+1 queries at Orders.list (Orders.java:84): 4,002 a request", to go in a sentence
 * @param at null if the calling line is unknown
 */
public record LikelyProblem(String summary, @Nullable Location at, String statement, String remedy) {
    /** The statement or route, and the line that makes the call. */
    public record Call(boolean sql, String text, Location site) {
        public ProblemKind slowKind() {
            return sql ? ProblemKind.SLOW_QUERY : ProblemKind.SLOW_CALL;
        }

        /** Whether one call that takes so long is slow in itself. */
        public boolean isSlowAt(double millis) {
            return millis >= CallProblems.slowMillis(slowKind(), text, false);
        }

        /** What the calls of one loop have in common. */
        public String line() {
            return sql + " " + (site.method().isEmpty() ? text : site);
        }
    }

    /**
     * Words a problem.
     *
     * @param useCase may be empty
     * @param methods those known to run beneath the line, by which the remedy is fitted to a library
     */
    public static LikelyProblem of(
            ProblemKind kind, Call call, String useCase, String figures, Collection<String> methods) {
        Location at = call.site.method().isEmpty() ? null : call.site;
        String title = kind == ProblemKind.N_PLUS_ONE
                ? CallProblems.titleOfNPlusOne(call.sql)
                : CallProblems.titleOfSlow(call.sql, call.text, false);
        List<String> tags = new ArrayList<>(methods);
        tags.add(Remedies.tagOf(call.sql, call.text));
        return new LikelyProblem(
                "likely " + title.replaceFirst("^A ", "a ")
                        + (useCase.isEmpty() ? "" : " in " + useCase)
                        + (at == null
                                ? ""
                                : " at " + CodeNames.shortName(at.method())
                                        + CodeNames.applicationLine(at.method(), at))
                        + ": " + figures,
                at,
                call.text,
                Remedies.of(kind, tags, Map.of()));
    }

    /** The summary as a sentence of its own. */
    @JsonProperty
    public String sentence() {
        return Character.toUpperCase(summary.charAt(0)) + summary.substring(1) + ".";
    }
}
