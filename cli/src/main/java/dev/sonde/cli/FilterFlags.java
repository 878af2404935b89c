package dev.sonde.cli;

import dev.sonde.app.profile.ProfileFilter;
import dev.sonde.common.InputException;
import dev.sonde.profile.filter.Selection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The mixin that chooses a part of a profile. */
final class FilterFlags {
    @Spec
    private CommandSpec self;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description =
                    "cpu, wall, alloc, lock, sql, http or a pprof sample type (default: cpu, or the file's own default).")
    private @Nullable String event;

    @Option(
            names = "--use-case",
            paramLabel = "NAME",
            description = "Only this use case. * stands for any text. May be repeated.")
    private List<String> useCases = new ArrayList<>();

    @Option(
            names = "--thread",
            paramLabel = "NAME",
            description = "Only this thread. * stands for any text. May be repeated.")
    private List<String> threads = new ArrayList<>();

    @Option(
            names = "--package",
            paramLabel = "PACKAGE",
            split = ",",
            description = "Only stacks that pass through this package or class. May be repeated.")
    private List<String> packages = new ArrayList<>();

    @Option(names = "--from", paramLabel = "D", description = "Only from this long after the profile began.")
    private Duration from = Duration.ZERO;

    @Option(names = "--until", paramLabel = "D", description = "Only until this long after the profile began.")
    private @Nullable Duration until;

    @Option(names = "--early", description = "Only the samples of an attach from before its probes were in place.")
    private boolean early;

    ProfileFilter filter() {
        return new ProfileFilter(selection(), words());
    }

    /** The filters as they were typed, to repeat them in another command. */
    private List<String> words() {
        List<String> words = new ArrayList<>();
        for (OptionSpec option : self.options()) {
            if (option.arity().max() > 0) {
                option.originalStringValues().forEach(value -> words.addAll(List.of(option.longestName(), value)));
            }
        }
        if (early) {
            words.add("--early");
        }
        return words;
    }

    private Selection selection() {
        if (until != null && until.compareTo(from) <= 0) {
            throw new InputException("--until must be later than --from. Both count from the start of the profile.");
        }
        List<String> names = IncludeFlags.normalised("--package", packages);
        long untilNanos = until == null ? Long.MAX_VALUE : until.toNanos();
        return new Selection(
                event == null ? null : event.strip(), useCases, threads, names, from.toNanos(), untilNanos, early);
    }
}
