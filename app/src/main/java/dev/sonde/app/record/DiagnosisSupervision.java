package dev.sonde.app.record;

import dev.sonde.app.Progress;
import dev.sonde.common.Durations;
import dev.sonde.record.Supervision;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows the progress of a diagnosis's recording, says when no request arrives, and ends one that has no duration. */
final class DiagnosisSupervision implements Supervision {
    static final Duration USUAL = Duration.ofSeconds(30);

    /** How long a server that Sonde has started waits for its first request. */
    private static final Duration FOR_A_REQUEST = Duration.ofSeconds(90);

    private static final Duration UNTIL_NOTICE = Duration.ofSeconds(4);

    private final @Nullable Duration duration;
    private final Progress progress;
    private boolean noticed;

    DiagnosisSupervision(@Nullable Duration duration, Progress progress) {
        this.duration = duration;
        this.progress = progress;
    }

    /** Tests are recorded to their end, or a gate would pass those that never ran. A program's start-up is not counted. */
    @Override
    public @Nullable Duration left(Observed observed) {
        Duration first = observed.firstExecution();
        if (first == null && observed.server() && !noticed && observed.elapsed().compareTo(UNTIL_NOTICE) > 0) {
            noticed = true;
            progress.step(
                    "No request has arrived yet. Send some now, or let Sonde send them with --requests and --url.");
        }
        Duration end = duration;
        if (end == null && !observed.tests()) {
            end = first != null ? first.plus(USUAL) : observed.server() ? FOR_A_REQUEST : USUAL;
        }
        progress.status("Recorded " + observed.elapsed().toSeconds() + " s"
                + (end == null ? "" : " of " + Durations.format(end)));
        return end == null ? null : end.minus(observed.elapsed());
    }

    @Override
    public boolean wantsFlow() {
        progress.step("The profile is flat, so Sonde counts the branches of its hottest classes for a moment.");
        return true;
    }
}
