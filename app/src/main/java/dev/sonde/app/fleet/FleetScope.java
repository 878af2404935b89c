package dev.sonde.app.fleet;

import dev.sonde.common.InputException;
import dev.sonde.fleet.query.Times;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a collector's data. A null field narrows nothing.
 *
 * @param from as {@code until}, a date, a local time, or a duration for that long ago
 */
public record FleetScope(
        CollectorAddress collector,
        String app,
        @Nullable String release,
        @Nullable String cohort,
        @Nullable String useCase,
        @Nullable String from,
        @Nullable String until) {
    /** All that the collector has of an application. */
    public static FleetScope of(CollectorAddress collector, String app) {
        return new FleetScope(collector, app, null, null, null, null, null);
    }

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
        private final Clock now = Clock.fixed(Instant.now(), ZoneId.systemDefault());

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
