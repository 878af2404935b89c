package dev.sonde.vertical.explain;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.vertical.trace.LayeredRun;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the use case's part of the metrics that are kept by thread. A thread that no sample shows at work for it is left
 * out. Any other counts by the share of its samples in the slow stretches that are the use case's.
 */
final class ThreadShares {
    private static final String MONITOR_WAIT = "vm.monitor.wait";
    private static final String OTHERS = "others";

    /**
     * One thread's samples: the use case's, and all. Both start at one, so that a thread without samples counts in
     * full.
     */
    private static final class Share {
        double own = 1;
        double all = 1;

        void add(Sample sample, boolean isOwn) {
            own += isOwn ? (double) sample.count() : 0;
            all += (double) sample.count();
        }
    }

    private static final class Sampled {
        final Share running = new Share();
        final Share blocked = new Share();
        boolean worked;

        double share(String metric) {
            Share share = metric.equals(MONITOR_WAIT) ? blocked : running;
            return worked ? share.own / share.all : 0;
        }
    }

    private final Map<String, Sampled> threads = new HashMap<>();

    void add(Sample sample, Set<StackEvidence> shown, boolean own, boolean inSlowStretch) {
        Sampled thread = threads.computeIfAbsent(sample.thread(), absent -> new Sampled());
        thread.worked |= own;
        // Lock samples are of monitors and of java.util.concurrent's locks.
        boolean blocked = sample.event().equals(Event.LOCK)
                ? !shown.contains(StackEvidence.LOCK) && !shown.contains(StackEvidence.PARK)
                : shown.contains(StackEvidence.MONITOR);
        if (inSlowStretch && sample.event().equals(Event.CPU)) {
            thread.running.add(sample, own);
        } else if (inSlowStretch && blocked) {
            thread.blocked.add(sample, own);
        }
    }

    /**
     * Goes through the run's readings again, once all samples have been added. The result has the steps of the given
     * timeline, and for each such metric a part with all that is not the use case's.
     */
    Timeline read(LayeredRun run, Timeline steps) {
        TimelineReader reader = new TimelineReader(LayeredRun.MAX_STEPS, readings -> true);
        reader.setup(run.timeline().setup());
        run.source().read(new ProfileSink() {
            @Override
            public void sample(Sample sample) {}

            @Override
            public boolean wants(Event event) {
                return false;
            }

            @Override
            public void readings(Readings readings) {
                Sampled thread = threads.get(readings.part());
                if (readings.isWhole()) {
                    reader.readings(readings);
                } else if (readings.thread() != 0 && thread != null && thread.share(readings.metric()) < 1) {
                    reader.readings(ofOthers(readings, 1 - thread.share(readings.metric())));
                }
            }
        });
        Timeline read = reader.require(run.file());
        return read.coarser((int) (steps.stepNanos() / read.stepNanos()));
    }

    private static Readings ofOthers(Readings thread, double share) {
        return new Readings(
                thread.jvm(),
                thread.metric(),
                0,
                OTHERS,
                thread.startNanos(),
                thread.lengthsNanos(),
                thread.values().stream().map(value -> share * value).toList());
    }

    /** Takes what {@link #read} returned. Empty if the metric came from another run. */
    static Optional<Series> ownPart(Series whole, Timeline read) {
        if (read.find(whole.name()).isEmpty()) {
            return Optional.empty();
        }
        return read.find(whole.name() + ":" + OTHERS)
                .map(others -> whole.with(read.size(), step -> Math.max(0, whole.at(step) - others.at(step))))
                .or(() -> Optional.of(whole));
    }
}
