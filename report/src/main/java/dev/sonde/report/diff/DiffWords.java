package dev.sonde.report.diff;

import dev.sonde.common.Amounts;
import dev.sonde.diff.Balance;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The sentences and cells that the terminal, Markdown and the page share. Names pass through the caller's quoting. */
public record DiffWords(Comparison comparison) {
    static final List<String> USE_CASE_HEADINGS =
            List.of("Samples", "Compared by", "Measured change", "Detectable", "Use case");

    /**
     * The comparison as an answer, whose next step shows the first regression that has a place.
     *
     * @param showing the command that shows more of a finding
     */
    public Answer<Comparison> answer(Function<DiffFinding, List<String>> showing) {
        List<Answer.NextStep> next = comparison.regressions().stream()
                .filter(finding ->
                        finding.place() != DiffFinding.Place.EVERYWHERE && finding.place() != DiffFinding.Place.GC)
                .limit(1)
                .map(showing)
                .map(Answer.NextStep::of)
                .toList();
        return new Answer<>(headline(), comparison, comparison.warnings(), next);
    }

    public String headline() {
        return verdict() + ".";
    }

    /** The first regression, or else the first improvement, in a sentence. Empty if there is neither. */
    public String largestChange() {
        return Stream.concat(comparison.regressions().stream(), comparison.improvements().stream())
                .findFirst()
                .map(DiffWords::sentence)
                .orElse("");
    }

    private static String sentence(DiffFinding finding) {
        String method = CodeNames.shortName(finding.method());
        String cause = switch (finding.place()) {
            case LATENCY -> "The change";
            case SQL -> "A statement of " + method;
            case HTTP -> "A call of " + method;
            default -> method;
        };
        String measure = measure(finding, "cost");
        return String.format(
                Locale.ROOT,
                finding.change() > 0 ? "%s adds %.1f%% to the %s of %s." : "%s saves %.1f%% of the %s of %s.",
                cause,
                100 * Math.abs(finding.change()),
                measure,
                finding.useCase().isEmpty() ? "the profile" : CodeNames.shortName(finding.useCase()));
    }

    /** What a finding's change is a part of. {@code sampled} is the word for the compared event. */
    public static String measure(DiffFinding finding, String sampled) {
        DiffFinding.Timing timing = finding.timing();
        return timing == null
                ? (finding.place() == DiffFinding.Place.ALLOC ? "allocation" : sampled)
                : (finding.place() == DiffFinding.Place.LATENCY ? timing.what() : "mean") + " latency";
    }

    String verdict() {
        int regressions = comparison.regressions().size();
        int improvements = comparison.improvements().size();
        String found = regressions > 0 ? Amounts.plural(regressions, "regression") : "No regression found";

        boolean tooLittle = comparison.shortfall() != null || (regressions == 0 && comparison.detectable() == null);
        return found
                + (improvements > 0 ? ", " + Amounts.plural(improvements, "improvement") : "")
                + (tooLittle ? ", but too little data" : "")
                + (comparison.uncompared().isEmpty() ? "" : "; not every use case could be compared")
                + (comparison.useCases().stream().anyMatch(useCase -> useCase.failures() != null)
                        ? "; more answers failed"
                        : "");
    }

    public String basis(UnaryOperator<String> quote) {
        Comparison.Basis basis = comparison.basis();
        return "Compared %s in %s before and %s after: %s, false discovery rate %s, changes from %s."
                .formatted(
                        quote.apply(basis.event()),
                        Amounts.plural(basis.runsBefore(), "run"),
                        basis.runsAfter(),
                        Amounts.plural(basis.tests(), "test"),
                        percent(basis.fdr()),
                        percent(basis.minEffect()));
    }

    public List<String> sensitivity() {
        List<String> sentences = new ArrayList<>();
        Double detectable = comparison.detectable();
        sentences.add(
                detectable == null
                        ? "These data are too few to show any change. Record for longer, with use cases."
                        : "The smallest change that these data would show in a typical method"
                                + (comparison.useCases().size() > 1 ? " of every main use case" : "")
                                + " is about " + percent(detectable) + ".");
        Comparison.Shortfall shortfall = comparison.shortfall();
        if (shortfall != null) {
            Integer more = shortfall.moreRuns();
            sentences.add("Too little data to show a change of " + percent(shortfall.wanted()) + ": "
                    + (more == null
                            ? "record much longer runs, with use cases."
                            : "collect about " + Amounts.plural(more, "more run") + " a side."));
        }
        return sentences;
    }

    /** A sentence for each use case whose findings do not add up to its measured change, or that failed more often. */
    public List<String> remainders(UnaryOperator<String> quote) {
        List<String> sentences = new ArrayList<>();
        for (Comparison.UseCase useCase : comparison.useCases()) {
            Balance balance = useCase.balance();
            Comparison.PerOperation each = useCase.perOperation();
            if (useCase.failures() != null) {
                sentences.add("More answers to " + quote.apply(useCase.name())
                        + " failed, so a lower cost there is no improvement.");
                continue;
            }
            // Without a finding, a measured change that could be nothing needs no word.
            if (balance != null
                    && each != null
                    && !balance.addsUp()
                    && (balance.explained() != 0 || each.low() > 0 || each.high() < 0)) {
                sentences.add(
                        ("In %s, the findings on methods (%s) do not add up to the measured change (%s). The other"
                                        + " %s may be the machine's speed, warm-up, or changes too small to tell apart.")
                                .formatted(
                                        quote.apply(useCase.name()),
                                        Amounts.signedPercent(balance.explained()),
                                        Amounts.signedPercent(each.change()),
                                        Amounts.signedPercent(balance.unexplained())));
            }
        }
        return sentences;
    }

    /** Where a finding is. The collector's time is a part of the whole profile's. */
    public String where(DiffFinding finding, UnaryOperator<String> quote) {
        return finding.place() == DiffFinding.Place.GC ? "(whole profile)" : useCase(finding.useCase(), quote);
    }

    static String interval(double low, double high) {
        return Amounts.signedPercent(low) + " to " + Amounts.signedPercent(high);
    }

    public static String samples(DiffFinding finding) {
        return (finding.timing() == null ? "samples " : "timed ")
                + samples(finding.samplesBefore(), finding.samplesAfter());
    }

    static String samples(long before, long after) {
        return String.format(Locale.ROOT, "%,d to %,d", before, after);
    }

    public static String explanation(DiffFinding finding, UnaryOperator<String> quote) {
        List<String> parts = new ArrayList<>();
        DiffFinding.Timing timing = finding.timing();
        if (timing != null && timing.callsBefore() != null && timing.callsAfter() != null) {
            parts.add(quote.apply(CodeNames.statement(timing.what(), false)));
        }
        parts.add(nature(finding));
        parts.addAll(places(finding, quote));
        parts.addAll(course(finding, quote));
        return String.join("; ", parts);
    }

    /** The explanation without the statement and the lines of source, which a page shows in its own way. */
    public static String bareExplanation(DiffFinding finding) {
        List<String> parts = new ArrayList<>(List.of(nature(finding)));
        parts.addAll(course(finding, CodeNames::shortName));
        return String.join("; ", parts);
    }

    private static String nature(DiffFinding finding) {
        boolean worse = finding.change() > 0;
        DiffFinding.Timing timing = finding.timing();
        return switch (finding.place()) {
            case SELF -> "in its own code";
            case CALLEES -> "with its callees";
            case ONE_SIDE -> worse ? "no samples before" : "no samples after";
            case REPLACED ->
                worse ? "new, net of the code that it replaced" : "removed, net of the code that replaced it";
            case ALLOC -> "more bytes allocated for the same work, most of all in this method";
            case GC -> "more CPU time in the collector's threads for the same work; compare --event alloc";
            case EVERYWHERE -> "spread evenly, so also check that the machine was as fast";
            case SQL, HTTP, LATENCY -> timing == null ? "" : timed(timing, finding.place());
        };
    }

    private static List<String> places(DiffFinding finding, UnaryOperator<String> quote) {
        List<String> parts = new ArrayList<>();
        DiffFinding.Source source = finding.source();
        Location application = source.applicationLine();
        boolean isApplication = application != null && application.method().equals(finding.method());
        if (source.line() > 0) {
            parts.add("at " + place(source.file(), source.line(), quote));
        } else if (application != null && isApplication) {
            parts.add("at " + place(application.file(), application.line(), quote));
        }
        if (application != null && !isApplication) {
            parts.add("reached from " + quote.apply(application.method())
                    + (application.line() > 0 ? " at " + place(application.file(), application.line(), quote) : ""));
        }
        return parts;
    }

    /** The callees, calls and caller through which the change comes. */
    private static List<String> course(DiffFinding finding, UnaryOperator<String> quote) {
        boolean worse = finding.change() > 0;
        List<String> parts = new ArrayList<>();
        if (!finding.origin().through().isEmpty()) {
            parts.add("partly in "
                    + String.join(
                            ", ", finding.origin().through().stream().map(quote).toList()));
        }
        DiffFinding.CallChange calls = finding.calls();
        if (calls != null) {
            String often = worse ? "called more often" : "called less often";
            String each = worse ? "slower per call" : "faster per call";
            parts.add(switch (calls.reason()) {
                        case CALL_COUNT -> often;
                        case COST_PER_CALL -> each;
                        case BOTH -> often + " and " + each;
                    }
                    + String.format(Locale.ROOT, " (%.2f times the calls)", calls.ratio()));
        }
        if (!finding.origin().caller().isEmpty()) {
            parts.add("called from " + quote.apply(finding.origin().caller()));
        }
        return parts;
    }

    private static String place(String file, int line, UnaryOperator<String> quote) {
        return (file.isEmpty() ? "line " : quote.apply(file) + ":") + line;
    }

    private static String timed(DiffFinding.Timing timing, DiffFinding.Place place) {
        String times = Amounts.time(1e6 * timing.millisBefore()) + " to " + Amounts.time(1e6 * timing.millisAfter());
        Double before = timing.callsBefore();
        Double after = timing.callsAfter();
        return before == null || after == null
                ? timing.what() + " latency, " + times
                : times + " in "
                        + CodeNames.calls(before, after, place == DiffFinding.Place.SQL)
                        + ", set against the mean latency";
    }

    List<String> cells(Comparison.UseCase useCase, UnaryOperator<String> quote) {
        Comparison.PerOperation each = useCase.perOperation();
        Double detectable = useCase.detectable();
        String inOne = detectable == null ? "none" : percent(detectable);
        String spread = each == null ? inOne : percent(each.detectable());
        String unit = comparison.basis().unit();
        String share = unit.equals(Event.BYTES) ? "share of bytes" : "share of time";
        String change = each == null
                ? ""
                : Amounts.of(each.before(), unit) + " to " + Amounts.of(each.after(), unit) + " ("
                        + interval(each.low(), each.high()) + ")";
        return List.of(
                samples(useCase.samplesBefore(), useCase.samplesAfter()),
                each == null ? share : "cost per operation",
                change,
                inOne.equals(spread) ? inOne : inOne + ", " + spread + " if spread",
                useCase(useCase.name(), quote));
    }

    public String useCase(String name, UnaryOperator<String> quote) {
        if (!name.isEmpty()) {
            return quote.apply(name);
        }
        return comparison.useCases().size() == 1 ? "(whole profile)" : "(outside use cases)";
    }

    private static String percent(double fraction) {
        return fraction < Comparison.UNDETECTABLE
                ? new BigDecimal(100 * fraction, new MathContext(2))
                                .stripTrailingZeros()
                                .toPlainString()
                        + "%"
                : "none";
    }
}
