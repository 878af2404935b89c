package dev.sonde.search.trace;

import dev.sonde.http.traffic.Exchange;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/** The samples of one batch that belong to no trace and are not the idle background, and what they say of a trace. */
final class OutsideWork {
    /** What the comparison of a trace with the client's clock shows. */
    enum Check {
        /** Its threads ran for most of the time that the client waited, or that time was too short to tell. */
        NO_GAP,
        /** They did not, but nor did others: it waited, or the machine was busy. */
        GAP,
        /** Threads that did not work for it were at work in the gap. */
        WORK_OUTSIDE,
        /** They filled no gap, yet did enough to matter: a part of the work, work in parallel, or all of a brief request's. */
        WORK_BESIDE,
        /** Such a thread wrote its answer, or no hook saw the request at all. */
        ANSWERED_OUTSIDE
    }

    /** Five of the search's CPU samples. */
    private static final long LEAST_GAP_NANOS = 20_000_000;

    /** Two of the search's CPU samples. */
    private static final long LEAST_BESIDE_NANOS = 8_000_000;

    private final NavigableMap<Long, List<AgentSample>> byTime = new TreeMap<>();

    /** When executions began and ended. */
    private final NavigableSet<Long> edges = new TreeSet<>(List.of(Long.MIN_VALUE, Long.MAX_VALUE));

    private final IdleBackground background;
    private final CodeScope scope;

    OutsideWork(
            List<AgentSample> samples, List<Wire.Execution> executions, IdleBackground background, CodeScope scope) {
        this.background = background;
        this.scope = scope;
        for (Wire.Execution execution : executions) {
            edges.add(execution.getStartNanos());
            edges.add(execution.getEndNanos());
        }
        for (AgentSample sample : samples) {
            if (sample.owner() == 0) {
                byTime.computeIfAbsent(sample.timeNanos(), time -> new ArrayList<>())
                        .add(sample);
            }
        }
    }

    /** Those that begin in this time, without the part of a wait that lies after it. */
    List<AgentSample> between(long startNanos, long endNanos) {
        return byTime.subMap(startNanos, true, Math.max(startNanos, endNanos), true).values().stream()
                .flatMap(List::stream)
                .filter(sample -> !background.explains(sample.thread(), sample.stack()))
                .map(sample -> sample.until(endNanos))
                .toList();
    }

    /** Checks a request's executions, of which a redirect makes several. */
    Check check(List<Wire.Execution> executions, Exchange exchange) {
        if (executions.isEmpty()) {
            // A server may turn a malformed request away before any hook.
            return exchange.answered() && exchange.status() < 400 ? Check.ANSWERED_OUTSIDE : Check.NO_GAP;
        }
        if (executions.stream().anyMatch(Wire.Execution::getAnsweredOutside)) {
            return Check.ANSWERED_OUTSIDE;
        }
        long gap = exchange.nanos()
                - executions.stream().mapToLong(Wire.Execution::getCpuNanos).sum();
        boolean waited = gap >= Math.max(LEAST_GAP_NANOS, exchange.nanos() / 2);
        // The time that the client waited beyond the trace may lie on either side of it, up to its neighbours.
        long start = executions.get(0).getStartNanos();
        long end = executions.get(executions.size() - 1).getEndNanos();
        long unseen = Math.max(0, exchange.nanos() - (end - start));
        long from = Math.max(start - unseen, Objects.requireNonNull(edges.lower(start)));
        long until = Math.min(end + unseen, Objects.requireNonNull(edges.higher(end)));
        long cpu = 0;
        long wall = 0;
        for (AgentSample sample : between(from, until)) {
            if (sample.event().equals(Event.CPU)) {
                cpu += sample.value();
            } else if (sample.event().equals(Event.WALL)
                    // On a busy machine, the server's own threads also stand still in the middle of their work.
                    && scope.applicationFrame(sample.stack(), 0).isPresent()) {
                wall += sample.value();
            }
        }
        long outside = Math.max(cpu, wall);
        if (waited && 2 * outside >= gap) {
            return Check.WORK_OUTSIDE;
        }
        if (outside >= Math.max(LEAST_BESIDE_NANOS, exchange.nanos() / 10)) {
            return Check.WORK_BESIDE;
        }
        return waited ? Check.GAP : Check.NO_GAP;
    }
}
