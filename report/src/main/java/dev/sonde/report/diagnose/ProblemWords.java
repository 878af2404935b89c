package dev.sonde.report.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.diagnose.Diagnosis;
import dev.sonde.diagnose.Problem;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.profile.Location;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Words a diagnosis, once for the terminal, Markdown and pages. */
public final class ProblemWords {
    private ProblemWords() {}

    public static Answer<DiagnoseResult> answer(DiagnoseResult result) {
        List<String> view = new ArrayList<>(List.of("sonde", "view"));
        result.recordings().forEach(file -> view.add(file.toString()));
        return Answer.of(headline(result), result, result.warnings()).withNext(view);
    }

    private static String headline(DiagnoseResult result) {
        if (!result.problems().isEmpty()) {
            return result.problems().get(0).summary() + ".";
        }
        if (!result.accepted().isEmpty()) {
            return "Nothing stands out but what is accepted.";
        }
        if (result.checked().contains(ProblemKind.HOT_METHOD)
                || result.checked().contains(ProblemKind.N_PLUS_ONE)) {
            return "Nothing stands out.";
        }
        return "There is too little to judge"
                + (result.executions() > 0 ? "." : ": no request or other work was seen.");
    }

    /** As in "N+1 queries in GET /visits: 4,002 a request, 81 ms of its 407 ms". */
    static String summary(Problem problem) {
        Problem.Stake stake = problem.stake();
        String what = problem.title() + (problem.useCase().isEmpty() ? "" : " in " + problem.useCase()) + ": ";
        Double millis = stake.millis();
        Double latency = stake.latencyMillis();
        if (latency == null) {
            return what + Amounts.percent(stake.share()) + " of the time";
        }
        Double calls = stake.calls();
        String each = problem.useCase().matches("\\p{Lu}+ /.*|gRPC .*") ? " a request, " : " each time, ";
        return what
                + (calls == null || calls < 2 ? "" : Amounts.count(Math.rint(calls)) + each)
                + (millis != null ? Durations.format(millis) : "an unknown part")
                + " of its " + Durations.format(latency);
    }

    /** The problem's method and line, or an empty text. */
    public static String place(Problem problem) {
        Location at = problem.at();
        return at == null ? "" : CodeNames.shortName(at.method()) + CodeNames.applicationLine(at.method(), at);
    }

    /** How much is at stake in all, and how sure that is. */
    public static String stake(Problem problem) {
        Problem.Stake stake = problem.stake();
        Double low = stake.lowMillis();
        Double high = stake.highMillis();
        return (low == null || high == null
                        ? ""
                        : "The samples allow " + Durations.format(low) + " to " + Durations.format(high) + ". ")
                + (stake.millis() == null
                        ? ""
                        : "It is " + (stake.share() < 0.01 ? "under 1%" : Amounts.percent(stake.share()))
                                + " of all use cases' time"
                                + (problem.alsoIn().isEmpty()
                                        ? "."
                                        : ", with "
                                                + Amounts.plural(
                                                        problem.alsoIn().size(), "more use case") + "."));
    }

    static List<String> more(Problem problem) {
        Problem.Source source = problem.source();
        String file = source.recording().toString();
        ProblemKind kind = problem.kind();
        if (kind == ProblemKind.PATTERN) {
            return List.of("sonde", "mine", file);
        }
        if (source.startSeconds() != null) {
            return List.of("sonde", "explain", file);
        }
        List<String> words = new ArrayList<>(List.of("sonde", "top", file));
        if (!problem.useCase().isEmpty() && kind != ProblemKind.GC_PRESSURE) {
            words.addAll(List.of("--use-case", problem.useCase()));
        }
        String event = source.event();
        if (kind == ProblemKind.TAIL) {
            words.add("--slow");
        } else if (event != null && !event.equals("cpu") && kind != ProblemKind.CPU_STARVED) {
            words.addAll(List.of("--event", event));
        }
        return words;
    }

    /** What was found well, and what could not be checked and why. */
    public static List<String> coverage(DiagnoseResult result) {
        List<String> sentences = new ArrayList<>();
        Double seconds = result.seconds();
        if (!result.checked().isEmpty()) {
            sentences.add("Checked"
                    + (result.executions() == 0 ? "" : " in " + Amounts.plural(result.executions(), "execution"))
                    + (seconds == null ? "" : " over " + Durations.format(1e3 * seconds))
                    + ", and not found: " + words(result.checked()) + ".");
        }
        Map<String, List<ProblemKind>> byReason = result.unchecked().stream()
                .collect(Collectors.groupingBy(
                        Diagnosis.Unchecked::why,
                        LinkedHashMap::new,
                        Collectors.mapping(Diagnosis.Unchecked::kind, Collectors.toList())));
        byReason.forEach((why, kinds) -> sentences.add("Not checked: " + words(kinds) + ". "
                + why.substring(0, 1).toUpperCase(Locale.ROOT) + why.substring(1) + "."));
        return sentences;
    }

    private static String words(List<ProblemKind> kinds) {
        return kinds.stream().map(ProblemKind::word).collect(Collectors.joining(", "));
    }

    /** The gate's verdict, if there is a gate. */
    static List<String> verdict(DiagnoseResult result) {
        Boolean passed = result.passed();
        if (passed == null) {
            return List.of();
        }
        return List.of(passed ? "The gate passed." : "The gate failed. " + String.join(" ", result.gateFailures()));
    }
}
