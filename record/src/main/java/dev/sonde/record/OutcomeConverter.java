package dev.sonde.record;

import dev.sonde.profile.Activity;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.Unowned;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Says how one JVM's executions ended, and what the application did outside them. */
final class OutcomeConverter {

    /** Bounds a stretch's size where each thread has a name of its own. */
    private static final int MOST_POOLS = 20;

    private final Activities activities = new Activities();
    private final PartialUseCases check;
    private final ThreadPools pools;

    /** All that is written goes to the check as well. */
    OutcomeConverter(PartialUseCases check, ThreadPools pools) {
        this.pools = pools;
        this.check = check;
    }

    void write(Wire.Batch report, List<AgentSample> samples, CodeScope scope, long from, long until, ProfileSink sink) {
        Map<Long, Long> workNanos = new HashMap<>();
        Map<String, Long> unownedNanos = new HashMap<>();
        Unowned.Part cpuNanos = Unowned.Part.NONE;
        for (AgentSample sample : samples) {
            Activity activity = activities.of(sample);
            if (activity == null) {
                continue;
            }
            boolean owned = sample.owner() != 0;
            boolean ofApplication = sample.stack().frames().stream()
                    .anyMatch(frame -> scope.claim(frame.method()) == CodeScope.Claim.STRONG);
            if (ofApplication && sample.event().equals(Event.CPU)) {
                cpuNanos = cpuNanos.plus(new Unowned.Part(sample.value(), owned ? 0 : sample.value()));
            }
            if (owned && activities.isWork(sample, activity)) {
                workNanos.merge(Protocol.useCaseOf(sample.owner()), sample.value(), Long::sum);
            } else if ((ofApplication || activity == Activity.DATABASE) && activities.isWork(sample, activity)) {
                String pool = ThreadPools.of(sample.threadName());
                if (activity != Activity.WAITING || pools.mayServe(pool)) {
                    unownedNanos.merge(pool, sample.value(), Long::sum);
                }
            }
        }
        for (Wire.UseCase useCase : report.getUseCasesList()) {
            long work = workNanos.getOrDefault(useCase.getOwner(), 0L);
            if (!useCase.getName().isEmpty()
                    && (useCase.getBegun() != 0 || useCase.getUnanswered() + useCase.getExecutionsCount() + work > 0)) {
                Outcomes outcomes =
                        outcomes(useCase, work, answeredOutside(useCase, unownedNanos.keySet()), from, until);
                check.add(outcomes);
                sink.outcomes(outcomes);
            }
        }
        Unowned unowned = new Unowned(from, until, cpuNanos, statements(report), largest(unownedNanos));
        check.add(unowned);
        sink.unowned(unowned);
    }

    private Map<String, Long> answeredOutside(Wire.UseCase useCase, Set<String> workingPools) {
        Map<String, Long> byPool = new TreeMap<>();
        useCase.getAnsweredOutsideMap()
                .forEach((thread, answers) ->
                        pools.behind(thread, workingPools).forEach(pool -> byPool.merge(pool, answers, Long::sum)));
        return byPool;
    }

    private static Outcomes outcomes(
            Wire.UseCase useCase, long workNanos, Map<String, Long> outside, long from, long until) {
        long count = 0;
        long latencyNanos = 0;
        long longestNanos = 0;
        for (int i = 0; i < useCase.getExecutionsCount(); i++) {
            count += useCase.getExecutions(i);
            latencyNanos += useCase.getExecutions(i) * useCase.getLatencyNanos(i);
            longestNanos = Math.max(longestNanos, useCase.getLatencyNanos(i));
        }

        return new Outcomes(
                useCase.getName(),
                from,
                until,
                useCase.getBegun(),
                useCase.getUnanswered(),
                new Outcomes.Ended(count, latencyNanos, longestNanos, new Statuses(useCase.getStatusClassesList())),
                workNanos,
                outside);
    }

    private static Unowned.Part statements(Wire.Batch report) {
        return report.getOutcallsList().stream()
                .filter(outcall -> !outcall.getHttp())
                .map(outcall -> new Unowned.Part(outcall.getCalls(), outcall.getOwner() == 0 ? outcall.getCalls() : 0))
                .reduce(Unowned.Part.NONE, Unowned.Part::plus);
    }

    private static Map<String, Long> largest(Map<String, Long> nanosByPool) {
        Map<String, Long> largest = new TreeMap<>();
        nanosByPool.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_POOLS)
                .forEach(pool -> largest.put(pool.getKey(), pool.getValue()));
        return largest;
    }
}
