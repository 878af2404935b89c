package dev.sonde.agent.weave;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.framework.Frameworks;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.HookPoint.When;
import dev.sonde.agent.hook.Operand;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The hook points of one plan: those of every plan, the methods that it names, and what its metrics need. */
final class PlannedPoints {
    private static final String API_CLASS = "dev/sonde/api/Link";
    private static final List<HookPoint> API = List.of(
            HookPoint.at("begin", ANY, Hook.NAMED, When.TOKEN, parameter(0)),
            entry("end", ANY, Hook.CLOSE, parameter(0)),
            entry("count", ANY, Hook.COUNT, parameter(0)).with(parameter(1)),
            entry("tag", ANY, Hook.TAG, parameter(0)).with(parameter(1)),
            entry("event", ANY, Hook.EVENT, parameter(0)).with(parameter(1)));

    private final Map<String, List<HookPoint>> named = new HashMap<>();
    private final LibraryPoints libraries;
    private final boolean outcalls;
    private final boolean repeats;
    private final boolean entryMethods;

    /** The points that are looked for in every class outside the JDK. Most classes have no others, and share this list. */
    final List<HookPoint> byShape;

    /** A point that comes earlier lies inside the later ones, so a probe's event is part of its method's use case. */
    PlannedPoints(Wire.Plan plan) {
        libraries = new LibraryPoints(plan.getMetricsList(), plan.getOutcalls());
        outcalls = plan.getOutcalls();
        repeats = plan.getRepeats();
        entryMethods = !plan.getTraceExecutions();
        for (Wire.Probe probe : plan.getProbesList()) {
            if (probe.getAtExit()) {
                add(probe.getMethod(), Hook.PROBE_AT_EXIT, When.AROUND, probe.getName());
            } else {
                add(probe.getMethod(), Hook.PROBE, When.ENTRY, probe.getName());
            }
        }
        plan.getUseCaseMethodsList().forEach(method -> add(method, Hook.NAMED, When.AROUND, method));
        byShape = List.copyOf(gather("", false, true));
    }

    private void add(String written, Hook hook, When when, String subject) {
        MethodName method = MethodName.of(written);
        named.computeIfAbsent(method.className(), absent -> new ArrayList<>())
                .add(HookPoint.at(method.method(), ANY, hook, when, Operand.text(subject)));
    }

    /** {@code nameable} is false for the classes that hooks themselves run on. */
    List<HookPoint> in(String className, boolean ofJdk, boolean nameable) {
        return ofJdk || isKnownByName(className) ? gather(className, ofJdk, nameable) : byShape;
    }

    @SuppressWarnings("ReferenceEquality") // A table gives the same list for all classes that it does not name.
    private boolean isKnownByName(String className) {
        return named.containsKey(className)
                || className.endsWith(API_CLASS)
                || !Frameworks.pointsIn(className, true).isEmpty()
                || OutcallPoints.in(className, false) != OutcallPoints.in("", false)
                || HandOverPoints.in(className, false) != HandOverPoints.in("", false);
    }

    private List<HookPoint> gather(String className, boolean ofJdk, boolean nameable) {
        List<HookPoint> points = new ArrayList<>(libraries.in(className, ofJdk));
        if (nameable) {
            points.addAll(named.getOrDefault(className, List.of()));
        }
        if (outcalls) {
            points.addAll(OutcallPoints.in(className, ofJdk));
        }
        if (repeats && !ofJdk) {
            points.addAll(OutcallPoints.OF_PARAMETERS);
        }
        if (entryMethods && !ofJdk) {
            points.add(EntryMethods.POINT);
            points.add(Listeners.POINT);
        }
        points.addAll(className.endsWith(API_CLASS) ? API : Frameworks.pointsIn(className, ofJdk));
        points.addAll(HandOverPoints.in(className, ofJdk));
        return points;
    }
}
