package dev.sonde.agent.weave;

import dev.sonde.agent.weave.HookPoint.Placement;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The hook points of one plan: those of every plan, the methods that it names, and what its metrics need. */
final class PlannedPoints {
    private final Map<String, List<HookPoint>> named = new HashMap<>();
    private final LibraryPoints libraries;
    private final boolean outcalls;
    private final boolean entryMethods;

    /** A point that comes earlier lies inside the later ones, so a probe's event is part of its method's use case. */
    PlannedPoints(Wire.Plan plan) {
        libraries = new LibraryPoints(plan.getMetricsList());
        outcalls = plan.getOutcalls();
        entryMethods = !plan.getTraceExecutions();
        for (Wire.Probe probe : plan.getProbesList()) {
            if (probe.getAtExit()) {
                add(probe.getMethod(), Hook.PROBE_AT_EXIT, Placement.AROUND, probe.getName());
            } else {
                add(probe.getMethod(), Hook.PROBE, Placement.ENTRY, probe.getName());
            }
        }
        plan.getUseCaseMethodsList().forEach(method -> add(method, Hook.NAMED, Placement.AROUND, method));
    }

    private void add(String written, Hook hook, Placement placement, String subject) {
        MethodName method = MethodName.of(written);
        named.computeIfAbsent(method.className(), absent -> new ArrayList<>())
                .add(HookPoint.named(method.method(), HookPoint.ANY, hook, placement, subject));
    }

    /** {@code nameable} is false for the classes that hooks themselves run on. */
    List<HookPoint> in(String className, boolean ofJdk, boolean nameable) {
        List<HookPoint> points = new ArrayList<>(libraries.in(className, ofJdk));
        if (nameable) {
            points.addAll(named.getOrDefault(className, List.of()));
        }
        if (outcalls) {
            points.addAll(OutcallPoints.in(className, ofJdk));
        }
        if (entryMethods && !ofJdk) {
            points.add(HookPoint.ENTRY_METHOD);
        }
        points.addAll(HookPoint.in(className, ofJdk));
        return points;
    }
}
