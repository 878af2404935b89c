package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The uploads that a question is about. Null leaves a choice open. An upload belongs to the time at which it began. */
public record UploadScope(
        String app,
        @Nullable String release,
        @Nullable String cohort,
        @Nullable String useCase,
        @Nullable Instant from,
        @Nullable Instant until) {
    public UploadScope {
        if (from != null && until != null && !until.isAfter(from)) {
            throw new InputException(
                    "The time range ends at " + until + ", which is not after its start at " + from + ".");
        }
    }

    public static UploadScope of(String app, @Nullable String release) {
        return new UploadScope(app, release, null, null, null, null);
    }

    public UploadScope inRelease(@Nullable String name) {
        return new UploadScope(app, name, cohort, useCase, from, until);
    }

    public UploadScope inUseCase(@Nullable String name) {
        return new UploadScope(app, release, cohort, name, from, until);
    }

    long fromMillis() {
        return from == null ? 0 : from.toEpochMilli();
    }

    long untilMillis() {
        return until == null ? Long.MAX_VALUE : until.toEpochMilli();
    }

    public String describe() {
        return app
                + (release == null ? "" : " " + release)
                + (cohort == null ? "" : ", cohort " + cohort)
                + (useCase == null ? "" : ", use case " + useCase)
                + (from == null ? "" : ", from " + from)
                + (until == null ? "" : ", until " + until);
    }
}
