package dev.sonde.search.trace;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.record.agent.Span;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers one request's executions (a redirect makes several), spans and samples into its trace. */
final class TraceBuilder {
    /**
     * A busy sampler falls behind its interval, so samples are scaled to the measured total. With fewer than this the
     * interval is the better weight: most short requests get no sample, and the few that do must make up for them.
     */
    private static final int SAMPLES_TO_SCALE = 8;

    private static final double NANOS_PER_MILLI = 1e6;

    final List<Wire.Execution> executions = new ArrayList<>();
    final List<Span> spans = new ArrayList<>();
    final List<AgentSample> samples = new ArrayList<>();

    /** Samples of threads that no hook saw work for the request, but which did so beyond their idle background. */
    final List<AgentSample> unowned = new ArrayList<>();

    private boolean windowed;

    /** Adds the window around the request. Its counts are of work outside executions, but its meters of all threads. */
    void addWindow(Wire.Execution window) {
        windowed = true;
        long cpuNanos = window.getCpuNanos();
        long allocated = window.getAllocatedBytes();
        for (Wire.Execution execution : executions) {
            cpuNanos -= execution.getCpuNanos();
            allocated -= execution.getAllocatedBytes();
        }
        executions.add(window.toBuilder()
                .setCpuNanos(Math.max(0, cpuNanos))
                .setAllocatedBytes(Math.max(0, allocated))
                .build());
    }

    RequestTrace build(IncludedCode code, boolean seesWaits) {
        long cpuNanos =
                executions.stream().mapToLong(Wire.Execution::getCpuNanos).sum();
        long allocated =
                executions.stream().mapToLong(Wire.Execution::getAllocatedBytes).sum();
        long onThreads =
                spans.stream().mapToLong(s -> s.endNanos() - s.startNanos()).sum();
        List<AgentSample> all = new ArrayList<>(samples);
        all.addAll(unowned);
        // Without a window, the meters have not seen the unowned work.
        List<AgentSample> metered = windowed ? all : samples;
        double wallScale = spans.isEmpty() ? 1 : scale(samples, Event.WALL, onThreads);
        Map<Event, Double> scales = Map.of(
                Event.WALL, wallScale / NANOS_PER_MILLI,
                Event.CPU, scale(metered, Event.CPU, cpuNanos) / NANOS_PER_MILLI,
                Event.ALLOC, scale(metered, Event.ALLOC, allocated));

        List<Span> helpers = helpers();
        Map<Event, Map<Stack, Double>> stacks = new HashMap<>();
        int count = 0;
        for (AgentSample sample : all) {
            boolean owned = sample.owner() != 0;
            boolean outsideSpans =
                    sample.isUnmounted() || (!owned && sample.event().equals(Event.WALL));
            double cost =
                    sample.value() * (outsideSpans ? 1 / NANOS_PER_MILLI : scales.getOrDefault(sample.event(), 0.0));
            if (owned && sample.state() != AgentSample.State.RUNNING) {
                cost *= unexplained(sample, outsideSpans ? 1 : wallScale, helpers);
            }
            if (cost > 0) {
                stacks.computeIfAbsent(sample.event(), event -> new HashMap<>())
                        .merge(sample.stack(), cost, Double::sum);
                count += sample.count();
            }
        }
        if (!seesWaits) {
            stacks.getOrDefault(Event.CPU, Map.of())
                    .forEach((stack, cost) -> stacks.computeIfAbsent(Event.WALL, event -> new HashMap<>())
                            .merge(stack, cost, Double::sum));
        }
        return new RequestTrace(
                cpuNanos / NANOS_PER_MILLI, allocated, new RequestCounts(executions, code), stacks, count);
    }

    private static double scale(List<AgentSample> samples, Event event, long measured) {
        long count = 0;
        long total = 0;
        for (AgentSample sample : samples) {
            if (sample.event().equals(event) && !sample.isUnmounted()) {
                count += sample.count();
                total += sample.value();
            }
        }
        // One allocation sample may stand for one huge array, whose size is known.
        return count >= (event.equals(Event.ALLOC) ? 2 : SAMPLES_TO_SCALE) ? (double) measured / total : 1;
    }

    /** The times at which handed-over or unowned work was running or waiting, in order. */
    private List<Span> helpers() {
        List<Span> helpers = new ArrayList<>(spans);
        for (AgentSample wait : samples) {
            if (wait.isUnmounted()) {
                long start = wait.timeNanos();
                helpers.add(new Span(
                        wait.thread(), wait.owner(), start, start + wait.value(), wait.depth(), wait.thread()));
            }
        }
        for (AgentSample other : unowned) {
            if (other.event().equals(Event.WALL)) {
                long start = other.timeNanos();
                helpers.add(new Span(other.thread(), 0, start, start + other.value(), Integer.MAX_VALUE, 0));
            }
        }
        helpers.removeIf(span -> span.depth() == 0);
        helpers.sort(Comparator.comparingLong(Span::startNanos));
        return helpers;
    }

    /** A thread that waits while work that it handed over goes on is not the cause; that work is. */
    private static double unexplained(AgentSample wait, double scale, List<Span> helpers) {
        long end = wait.timeNanos() + (long) (wait.value() * scale);
        long reached = wait.timeNanos();
        long covered = 0;
        for (Span helper : helpers) {
            if (helper.startNanos() >= end) {
                break;
            }
            if (helper.depth() > wait.depth() && helper.endNanos() > reached) {
                long until = Math.min(end, helper.endNanos());
                covered += until - Math.max(reached, helper.startNanos());
                reached = until;
            }
        }
        return 1 - (double) covered / Math.max(1, end - wait.timeNanos());
    }
}
