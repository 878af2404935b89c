package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what one use case's threads spend their processor time on: exceptions, or a method that stands out. */
final class CpuProblems {
    private static final Pattern BUILDING =
            Pattern.compile(".*(Exception|Error|Throwable)\\.(<init>|fillInStackTrace)");

    /** Building an exception, reading its stack trace, and HotSpot's search for a handler. */
    private static final Pattern THROWING = Pattern.compile(BUILDING.pattern()
            + "|java\\.lang\\.Throwable\\.(get|print)StackTrace"
            + "|(OptoRuntime|SharedRuntime|InterpreterRuntime|Runtime1)::\\w*(exception|exc_handler|rethrow)\\w*");

    private final Period period;
    private final UseCaseTime time;
    private final MethodPattern building = new MethodPattern(BUILDING);
    private final MethodPattern throwing = new MethodPattern(THROWING);

    CpuProblems(Period period, UseCaseTime time) {
        this.period = period;
        this.time = time;
    }

    Optional<Suspect> exceptions() {
        List<StackTime> thrown = time.peek(one -> one.running() && throwing.isIn(one.stack()));
        if (!time.reaches(ProblemKind.EXCEPTIONS, StackTime.nanosOf(thrown), StackTime.samplesOf(thrown))) {
            return Optional.empty();
        }
        Suspect suspect = new Suspect(ProblemKind.EXCEPTIONS, time, "Exceptions");
        suspect.covers = throwing::isIn;
        suspect.event = Event.CPU;
        suspect.add(time.take(one -> one.running() && throwing.isIn(one.stack())));
        // Unwinding is sampled in every frame that it passes, so only the building tells where they are thrown.
        List<StackTime> built =
                thrown.stream().filter(one -> building.isIn(one.stack())).toList();
        List<Map.Entry<Location, List<StackTime>>> lines =
                Places.groups(built.isEmpty() ? thrown : built, stack -> period.places.line(thrower(stack)));
        if (!lines.isEmpty()) {
            suspect.at = lines.get(0).getKey();
            Places.groups(lines.get(0).getValue(), this::describe).stream()
                    .findFirst()
                    .ifPresent(most -> suspect.evidence.add(most.getKey()));
        }
        double rate = period.load.mean("library.exceptions");
        if (rate > 0) {
            suspect.evidence.add("The JVM built " + Amounts.count(rate) + " exceptions a second.");
        }
        return Optional.of(suspect);
    }

    /** The index of the constructor that the thrower called, or -1. */
    private int constructorIndex(Stack stack) {
        List<Frame> frames = stack.frames();
        int index = -1;
        for (int i = 0; i < frames.size(); i++) {
            index = building.fits(frames.get(i).method()) ? i : index;
        }
        return index;
    }

    private Stack thrower(Stack stack) {
        return new Stack(stack.frames()
                .subList(constructorIndex(stack) + 1, stack.frames().size()));
    }

    private Optional<String> describe(Stack stack) {
        int index = constructorIndex(stack);
        if (index < 0 || index + 1 == stack.frames().size()) {
            return Optional.empty();
        }
        Stack thrower = thrower(stack);
        Method in = period.places
                .scope
                .blamed(thrower)
                .orElse(thrower.frames().get(0))
                .method();
        return Optional.of(
                "Most are a " + stack.frames().get(index).method().owner() + ", from " + in.qualifiedName() + ".");
    }

    /** A method counts with the libraries that it calls, and with the methods of its class that are hot beneath it. */
    List<Suspect> hotMethods() {
        List<Suspect> found = new ArrayList<>();
        List<List<StackTime>> hot = new ArrayList<>();
        List<Method> methods = new ArrayList<>();
        for (Map.Entry<Method, List<StackTime>> group : Places.groups(time.peek(CpuProblems::isCpu), this::answering)) {
            List<StackTime> here = group.getValue();
            int relative = 0;
            while (relative < hot.size()
                    && !areOneCause(methods.get(relative), hot.get(relative), group.getKey(), here)) {
                relative++;
            }
            if (relative < hot.size()) {
                hot.get(relative).addAll(here);
            } else if (time.reaches(ProblemKind.HOT_METHOD, StackTime.nanosOf(here), StackTime.samplesOf(here))) {
                hot.add(new ArrayList<>(here));
                methods.add(group.getKey());
            }
        }
        for (List<StackTime> times : hot) {
            Suspect suspect = new Suspect(ProblemKind.HOT_METHOD, time, "A hot method").add(times);
            Map.Entry<Location, List<StackTime>> line = Places.groups(times, period.places::line).stream()
                    .findFirst()
                    .orElseThrow();
            suspect.at = line.getKey();
            suspect.event = Event.CPU;
            period.places.within(line.getValue()).ifPresent(suspect.evidence::add);
            period.places.caller(line.getValue()).ifPresent(suspect.evidence::add);
            time.take(one -> isCpu(one) && suspect.stacks.containsKey(one.stack()));
            found.add(suspect);
        }
        return found;
    }

    static boolean isCpu(StackTime one) {
        return one.running() && one.activity() == Activity.CPU;
    }

    private Optional<Method> answering(Stack stack) {
        return period.places.answering(stack).map(Frame::method);
    }

    /** Whether the lesser method is a helper of the hot one, or both are so hot that the caller is no mere dispatcher. */
    private boolean areOneCause(Method hot, List<StackTime> ofHot, Method lesser, List<StackTime> ofLesser) {
        return hot.owner().equals(lesser.owner())
                && (mostlyPass(ofLesser, hot)
                        || (mostlyPass(ofHot, lesser)
                                && time.reaches(ProblemKind.HOT_METHOD, StackTime.nanosOf(ofLesser))));
    }

    private static boolean mostlyPass(List<StackTime> times, Method through) {
        List<StackTime> passing = times.stream()
                .filter(one -> one.stack().frames().stream()
                        .anyMatch(frame -> frame.method().equals(through)))
                .toList();
        return 2 * StackTime.nanosOf(passing) > StackTime.nanosOf(times);
    }
}
