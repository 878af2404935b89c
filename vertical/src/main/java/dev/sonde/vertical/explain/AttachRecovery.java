package dev.sonde.vertical.explain;

import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import java.util.List;
import java.util.Optional;

/** Finds the slow start that an attach causes: it changes classes, whose hot code the JVM must then compile anew. */
final class AttachRecovery {
    /** The classes that the recording's first second shows to be hot are changed within this time. */
    private static final double CHANGING_SECONDS = 2;

    /** Compilers that are busy for longer have other work, as in a JVM that is still warming up. */
    private static final double LONGEST_SECONDS = 15;

    /** A tenth of a processor, in nanoseconds a second. */
    private static final double BUSY = 1e8;

    private AttachRecovery() {}

    /**
     * The step at which it ends, or 0 if there is none. A slowdown from the start that outlasts the compilers' work is the
     * application's.
     */
    static int end(Timeline timeline, List<PhenomenonShape> shapes) {
        int second = (int) Math.ceil(1 / timeline.seconds(1));
        Optional<Series> compiling = timeline.find("vm.compile.time");
        int calm = (int) (CHANGING_SECONDS / timeline.seconds(1));
        // Compilers that were not measured may have been busy.
        while (timeline.seconds(calm) < LONGEST_SECONDS
                && !(compiling.isPresent() && compiling.get().mean(calm, calm + second) < BUSY)) {
            calm++;
        }
        int latest = calm + second;
        return shapes.stream()
                .filter(shape -> timeline.seconds(shape.from()) < CHANGING_SECONDS && shape.until() <= latest)
                .filter(shape -> shape.spans().size() == 1)
                .mapToInt(PhenomenonShape::until)
                .max()
                .orElse(0);
    }
}
