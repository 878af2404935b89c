package dev.sonde.report.search;

import dev.sonde.common.Amounts;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.LikelyProblem;
import dev.sonde.search.SearchResult;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.trial.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words what a search found, for the terminal and the page alike. */
public final class SearchAnswer {
    private SearchAnswer() {}

    /** {@code launched} says whether the search started the server, which a replay then has to do too. */
    public static Answer<SearchResult> of(SearchResult result, boolean launched) {
        List<Answer.NextStep> next = new ArrayList<>();
        if (result.setup().subject() == null && !result.notable().inputs().isEmpty()) {
            List<String> replay =
                    replay(result, result.notable().inputs().get(0).input().file());
            if (launched) {
                replay.addAll(List.of("--", "COMMAND"));
            }
            next.add(Answer.NextStep.of(replay));
        }
        return new Answer<>(headline(result), result, result.warnings(), next);
    }

    /** The command that sends one of the result's saved inputs again. */
    public static List<String> replay(SearchResult result, String file) {
        List<String> command = new ArrayList<>(List.of("sonde", "replay", SearchWords.near(file)));
        command.addAll(result.saved().replayFlags());
        return command;
    }

    /** What to do about the headline's cause, if that is a named problem. */
    public static Optional<String> remedy(SearchResult result) {
        return new SearchProblems(result).largestCause().map(LikelyProblem::remedy);
    }

    /** The sentence beneath the headline, which says how much was measured. */
    public static String evidence(SearchResult result) {
        SearchResult.Evidence evidence = result.course().evidence();
        return "From " + evidence.slowTraces() + " slow and " + evidence.fastTraces() + " fast traces, "
                + Amounts.plural(evidence.samples(), "sample") + ", "
                + Amounts.plural(result.course().requestsSent(), "request") + " sent; "
                + ending(result.course().ended()) + ".";
    }

    private static String headline(SearchResult result) {
        SearchResult.Evidence evidence = result.course().evidence();
        SearchResult.RequestTally tally = evidence.tally();
        String unit = result.setup().unit();
        String of = " of " + Amounts.plural(tally.measuredRequests(), "request")
                + (tally.grownRequests() > 0 ? " (" + tally.grownRequests() + " grown by the search)" : "");
        if (tally.measuredRequests() < 2) {
            return "Too little data: a contrast needs at least two measured requests, one of them fast.";
        }
        if (tally.slowRequests() == 0 && tally.unsureRequests() > 0) {
            return "Too little data: " + tally.unsureRequests() + of
                    + " looked slow, but the search ended before that was confirmed.";
        }
        if (tally.slowRequests() == 0) {
            boolean finished = tally.measuredRequests() >= tally.requests()
                    && List.of(Ending.GENERATIONS, Ending.STALLED)
                            .contains(result.course().ended());
            return (finished ? "No bottleneck" : "No bottleneck so far")
                    + ": none" + of + " is reliably above " + Amounts.of(evidence.threshold(), unit)
                    + ", and a typical one takes " + Amounts.of(evidence.fast(), unit) + ".";
        }
        List<Bottleneck> bottlenecks = result.causes().bottlenecks();
        return tally.slowRequests() + of + (tally.slowRequests() == 1 ? " is" : " are") + " slow: "
                + Amounts.of(evidence.slow(), unit) + " against " + Amounts.of(evidence.fast(), unit) + ". "
                + new SearchProblems(result)
                        .largestCause()
                        .map(LikelyProblem::summary)
                        .or(() -> bottlenecks.stream().findFirst().map(first -> CodeNames.shortName(first.method())))
                        .map(cause -> "The largest cause is " + cause + ".")
                        .orElse("No included method differs significantly; a longer --time gives more traces.");
    }

    private static String ending(Ending ended) {
        return switch (ended) {
            case GENERATIONS -> "all generations ran";
            case STALLED -> "fitness stopped rising";
            case TIME -> "--time ended the search";
            case REQUESTS -> "--max-requests ended the search";
            case TIMEOUTS -> "every request timed out";
            case INTERRUPTED -> "interrupted, so this is partial";
            case TARGET_DIED -> "the target died, so this is partial";
        };
    }
}
