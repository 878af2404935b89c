package dev.sonde.search.baseline;

import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.LiveTarget;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.SearchTarget;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialSupervisor;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** What the server did for one run of an input. */
public record Work(long calls, long queries, long httpCalls, long allocatedBytes) {

    /** The medians of the given number of runs. The agent must be running {@link Tracer#plan}. */
    public static Work measure(TrafficClient client, AgentSession agent, Input input, int runs) {

        List<Work> measured = new ArrayList<>();
        try (SearchTarget target = new LiveTarget(client, agent)) {
            target.learnBackground(Tracer.IDLE_WATCH);
            TrialSupervisor supervisor = new TrialSupervisor(
                    target,
                    new Budget(Duration.ofDays(7), Long.MAX_VALUE, System::nanoTime, client::requestsSent),
                    () -> true);
            // The first run shows whether the server is recognised, and loads what the probes need.
            for (int run = 0; run <= runs; run++) {
                List<Trial> trials = supervisor.run(List.of(input));
                if (trials.isEmpty()
                        || !trials.get(0).complete()
                        || trials.get(0).timedOut()
                        || !trials.get(0).observations().stream().allMatch(Observation::isMeasurement)) {
                    throw new TargetException(
                            "Not every request was answered and traced with probes in place, so its work is unknown. Check the server, or raise "
                                    + Setting.TIMEOUT + ".");
                }
                measured.add(of(trials.get(0)));
            }
        }
        List<Work> counted = measured.subList(1, measured.size());
        return new Work(
                median(counted, Work::calls),
                median(counted, Work::queries),
                median(counted, Work::httpCalls),
                median(counted, Work::allocatedBytes));
    }

    private static Work of(Trial trial) {
        List<RequestTrace> traces =
                trial.observations().stream().map(Observation::trace).toList();
        Map<Boolean, Long> outcalls = traces.stream()
                .flatMap(trace -> trace.counts().outcalls().stream())
                .collect(Collectors.partitioningBy(
                        Wire.Outcall::getHttp, Collectors.summingLong(Wire.Outcall::getCalls)));
        return new Work(
                traces.stream().mapToLong(trace -> trace.counts().calls()).sum(),
                outcalls.getOrDefault(false, 0L),
                outcalls.getOrDefault(true, 0L),
                Math.round(traces.stream()
                        .mapToDouble(RequestTrace::allocatedBytes)
                        .sum()));
    }

    private static long median(List<Work> runs, ToLongFunction<Work> count) {
        return Math.round(Quantiles.median(runs, run -> (double) count.applyAsLong(run)));
    }
}
