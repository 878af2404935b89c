package dev.sonde.app.profile;

import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.filter.Filter;
import dev.sonde.profile.filter.Selection;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.summary.Focus;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Neighbours;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.Totals;
import dev.sonde.report.Answer;
import dev.sonde.report.top.TopResult;
import dev.sonde.report.top.TopText;
import dev.sonde.search.contrast.Tail;
import dev.sonde.search.contrast.Tails;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the methods and use cases that cost most in a profile. */
public final class TopOperation {
    /**
     * What to show.
     *
     * @param limit the most rows of each list, or 0 for all
     * @param method the one whose callers, callees and lines are wanted
     * @param slow whether to contrast slow executions with typical ones instead
     */
    public record Options(
            Path file,
            ProfileFilter filter,
            int limit,
            MethodCost.Order order,
            @Nullable String method,
            boolean slow) {
        public Options {
            if (limit < 0) {
                throw new InputException("--limit takes a number of methods, or 0 for all, not " + limit + ".");
            }
            if (slow
                    && (method != null
                            || filter.selection().event() != null
                            || !filter.selection().threads().isEmpty())) {
                throw new InputException(
                        "--slow compares whole executions by their time. Leave out --method, --event and --thread.");
            }
        }

        int rows() {
            return limit == 0 ? Integer.MAX_VALUE : limit;
        }
    }

    private TopOperation() {}

    public static Answer<TopResult> run(Options options, Progress progress) {
        return options.slow ? tails(options, progress) : costs(options, progress);
    }

    private static Answer<TopResult> costs(Options options, Progress progress) {
        Path file = options.file;
        Selection selection = options.filter.selection();
        Totals totals = options.method == null
                ? new Totals(selection.packages())
                : new Focus(options.method, selection.packages());
        Filter filter = new Filter(selection, totals);
        ProfileInfo info = Profiles.read(file, filter);
        info.warnings().forEach(progress::warn);
        totals.finish(info);
        Summary summary = totals.summary(filter.finish(info, file.toString()));
        if (options.order == MethodCost.Order.CALLS && !summary.hasCalls()) {
            throw new InputException(file + " has no counted calls"
                    + (selection.narrows() ? " that pass the filters" : "")
                    + ". Record with --count, or sort by self or inclusive.");
        }
        Neighbours neighbours = totals instanceof Focus focus ? focus.neighbours(summary) : null;
        CodeScope listed = CodeScope.everything().including(selection.packages());
        List<MethodCost> methods = summary.methods().stream()
                .filter(cost -> neighbours == null
                        ? listed.includes(cost.method())
                        : cost.method().qualifiedName().equals(neighbours.method()))
                .sorted(options.order)
                .toList();
        TopResult costs = new TopResult.Costs(
                info,
                options.filter.words(),
                summary,
                totals.breakdown(),
                methods,
                options.order,
                neighbours,
                options.rows());
        return Answer.of(TopText.headline(file, info, summary), costs, info.warnings())
                .withNext(next(options, info, summary, methods, neighbours));
    }

    private static Answer<TopResult> tails(Options options, Progress progress) {
        Tails tails = new Tails();
        Filter filter = new Filter(options.filter.selection(), tails);
        ProfileInfo info = Profiles.read(options.file, filter);
        info.warnings().forEach(progress::warn);
        filter.finish(info, options.file.toString());
        if (!tails.hasExecutions() && info.partialUseCases().isEmpty()) {
            throw new InputException(
                    options.file
                            + " holds no executions of use cases. Make a recording of a server with sonde record, or add --use-case to it.");
        }
        tails.finish(info);
        CodeScope scope =
                CodeScope.of(info).including(options.filter.selection().packages());
        List<Tail> found = tails.contrast(scope, info.sourceFiles()).stream()
                .limit(options.rows())
                .toList();
        return Answer.of(
                TopText.headline(found, !info.partialUseCases().isEmpty()),
                new TopResult.Slow(found, info.warnings()),
                info.warnings());
    }

    /** From the list to its first method, from there to its main caller, and from a root to a picture. */
    private static List<String> next(
            Options options,
            ProfileInfo info,
            Summary summary,
            List<MethodCost> methods,
            @Nullable Neighbours neighbours) {
        if (methods.isEmpty()) {
            return info.events().stream()
                    .filter(event -> !event.equals(summary.event()))
                    .findFirst()
                    .map(event -> List.of("sonde", "top", options.file.toString(), "--event", event.name()))
                    .orElse(List.of("sonde", "record", "--help"));
        }
        String step = neighbours == null
                ? Collections.max(
                                methods, Comparator.comparing(cost -> cost.own().claim()))
                        .method()
                        .qualifiedName()
                : neighbours.callers().stream()
                        .map(Neighbours.Edge::method)
                        .filter(caller -> !caller.equals(neighbours.method()))
                        .findFirst()
                        .orElse(null);
        List<String> words =
                new ArrayList<>(List.of("sonde", step == null ? "export" : "top", options.file.toString()));
        words.addAll(options.filter.words());
        words.addAll(step == null ? List.of("--to", "pprof", "--out", "profile.pb.gz") : List.of("--method", step));
        return words;
    }
}
