package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.fleet.query.Times;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that chooses a part of a fleet's data. */
final class ScopeOptions {
    @Option(names = "--app", required = true, paramLabel = "NAME", description = "The application.")
    String app = "";

    @Option(names = "--release", paramLabel = "R", description = "Only this release.")
    private @Nullable String release;

    @Option(names = "--cohort", paramLabel = "C", description = "Only this cohort.")
    private @Nullable String cohort;

    @Option(names = "--use-case", paramLabel = "NAME", description = "Only this use case.")
    private @Nullable String useCase;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description =
                    "Only uploads that began then or later: 2026-03-01, '2026-03-01 14:30', or 2h for that long ago.")
    private @Nullable String from;

    @Option(names = "--until", paramLabel = "TIME", description = "Only uploads that began before then.")
    private @Nullable String until;

    Query query() {
        return new Query()
                .with("app", app)
                .with("release", release)
                .with("cohort", cohort)
                .with("useCase", useCase)
                .withTime("from", from)
                .withTime("until", until);
    }

    /** The parameters of a request to the collector. */
    static final class Query {
        final List<Map.Entry<String, String>> pairs = new ArrayList<>();
        private final Clock now = Clock.fixed(Instant.now(), java.time.ZoneId.systemDefault());

        Query with(String name, @Nullable Object value) {
            if (value != null) {
                // An unset variable in a script must not widen the question.
                if (value.toString().isEmpty()) {
                    throw new InputException("The value for " + name + " is empty. Give one, or leave the option out.");
                }
                pairs.add(Map.entry(name, value.toString()));
            }
            return this;
        }

        /** In the user's time zone, and not the collector's. */
        Query withTime(String name, @Nullable String typed) {
            return with(name, typed == null ? null : Times.parse(typed, now));
        }
    }
}
