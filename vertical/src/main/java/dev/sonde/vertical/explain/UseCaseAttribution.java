package dev.sonde.vertical.explain;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.trace.LayeredRun;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/**
 * Narrows metrics to the threads that work for the use case, since what another thread waits for costs the use case
 * nothing. Pauses of the whole JVM and competition for the processors affect every thread, and so stay as they are. It
 * must be given the recording's samples first.
 */
final class UseCaseAttribution implements ProfileSink {
    /** Bounds the cache of stacks to a few megabytes. */
    private static final int STACKS_REMEMBERED = 100_000;

    private final Timeline timeline;
    private final Predicate<String> useCases;
    private final LongUnaryOperator clock;
    private final BitSet slow;
    private final SampledShares sampled;
    private final ThreadShares threads = new ThreadShares();
    private final StackEvidence.Finder finder = new StackEvidence.Finder();
    private final IdentityHashMap<Stack, Set<StackEvidence>> evidenceByStack = new IdentityHashMap<>();

    /** The events that have a sample of the use case, and so can tell it from the rest. */
    private final Set<Event> attributable = new HashSet<>();

    private final Set<String> unattributed = new HashSet<>();

    /** The clock is as for {@link ActiveMethods}; {@code slow} holds the steps of all phenomena. */
    UseCaseAttribution(Timeline timeline, Predicate<String> useCases, LongUnaryOperator clock, BitSet slow) {
        this.timeline = timeline;
        this.useCases = useCases;
        this.clock = clock;
        this.slow = slow;
        sampled = new SampledShares(timeline);
    }

    @Override
    public boolean wants(Event event) {
        return event.equals(Event.CPU) || event.equals(Event.WALL) || event.equals(Event.LOCK);
    }

    @Override
    public void sample(Sample sample) {
        long start = clock.applyAsLong(sample.timeNanos());
        if (start < 0 || !wants(sample.event()) || isOfTheJvm(sample.stack())) {
            return;
        }
        if (evidenceByStack.size() >= STACKS_REMEMBERED) {
            evidenceByStack.clear();
        }
        Set<StackEvidence> found = evidenceByStack.computeIfAbsent(sample.stack(), finder::in);
        boolean own = useCases.test(sample.useCase());
        if (own) {
            attributable.add(sample.event());
        }
        int nextSlow = slow.nextSetBit((int) Math.min(timeline.size(), start / timeline.stepNanos()));
        threads.add(sample, found, own, nextSlow >= 0 && nextSlow * timeline.stepNanos() <= start + sample.spanNanos());
        sampled.add(sample, start, found, own);
    }

    /** The compilers' and the collector's threads are in none of these metrics. */
    private static boolean isOfTheJvm(Stack stack) {
        return stack.frames().stream().allMatch(frame -> frame.method().owner().isEmpty());
    }

    /** {@code run} is the one whose clock the timeline has. Its readings are gone through again, if they can be. */
    List<Series> narrow(List<Series> candidates, LayeredRun run) {
        boolean readable = !attributable.isEmpty() && run.source().canRepeat();
        Optional<Timeline> byThread = readable ? Optional.of(threads.read(run, timeline)) : Optional.empty();
        List<Series> narrowed = new ArrayList<>();
        for (Series whole : candidates) {
            Optional<StackEvidence> evidence = StackEvidence.of(whole.name());
            boolean isByThread =
                    whole.metric().byThread() && CandidateMetric.of(whole).isPresent();
            boolean hasOthers = isByThread
                    || evidence.filter(one -> !one.isInUseCasesOnly()).isPresent();
            Optional<Series> own = isByThread
                    ? byThread.flatMap(read -> ThreadShares.ownPart(whole, read))
                    : evidence.filter(one -> attributable.contains(one.event()))
                            .map(one -> sampled.ownPart(whole, one));
            if (own.isEmpty() && hasOthers) {
                unattributed.add(whole.name());
            }
            narrowed.add(own.orElse(whole));
        }
        return narrowed;
    }

    /** Whether a metric could not be narrowed to the use case, because no samples say which threads added to it. */
    boolean isUnattributed(String metric) {
        return unattributed.contains(metric);
    }
}
