package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import dev.sonde.wire.WallPace;

/** Finds the time that the wall samples of one of async-profiler's chunks stand for. */
final class WallWeights {
    /** The accuracy that Sonde's figures are held to. */
    private static final double TOLERATED_SHARE = 0.15;

    private final boolean bySonde;
    private final JfrWarnings caveats;
    private final long intervalNanos;
    private final WallPace pace;

    WallWeights(Chunk chunk, SamplerSettings settings, JfrWarnings caveats) {
        this.bySonde = settings.known.bySonde();
        this.caveats = caveats;
        intervalNanos = settings.asyncInterval(Event.WALL);
        pace = new WallPace(intervalNanos);
        long stateless = chunk.constants.threadStates.idOf("STATE_DEFAULT");
        long sleeping = chunk.constants.threadStates.idOf("STATE_SLEEPING");
        boolean allWall = settings.asyncEvent().equals(Event.WALL);
        chunk.walk(type -> {
            boolean onlyWall = type.name.equals("profiler.WallClockSample");
            if (!onlyWall && !type.name.equals("jdk.ExecutionSample")) {
                return null;
            }
            int state = type.slot("state");
            int time = type.slot("startTime");
            int span = type.slot("timeSpan");
            int thread = type.slot("sampledThread");
            int samples = type.slot("samples");
            return () -> {
                if (onlyWall || allWall || (stateless >= 0 && type.number(state) != stateless)) {
                    long count = Math.max(1, (int) type.number(samples));
                    long first = chunk.header.epochNanos(type.number(time));
                    long last = first + Math.max((count - 1) * intervalNanos, chunk.header.nanos(type.number(span)));
                    pace.add(type.number(thread), first, last, count, type.number(state) != sleeping);
                }
            };
        });
    }

    /** Another tool may have told the sampler to skip a thread for a while, which looks the same as falling behind. */
    double nanos(long thread, boolean running) {
        if (bySonde) {
            return pace.nanos(thread, running);
        }
        if (pace.missingShare(thread) > TOLERATED_SHARE) {
            caveats.wallSamplesMissing();
        }
        return (double) intervalNanos;
    }
}
