package dev.sonde.diagnose;

import dev.sonde.common.Setting;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.vertical.explain.Explanation;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which kinds of problem a profile cannot show, and why. */
final class UncheckedKinds {
    /** With fewer, a fifth of the time would be too few samples to name. */
    private static final int LEAST_SAMPLES = 5 * Suspect.LEAST_SAMPLES;

    /** The slowest five are then at most a tenth. */
    private static final int LEAST_FOR_A_TAIL = 50;

    private final Map<ProblemKind, String> why = new EnumMap<>(ProblemKind.class);

    private UncheckedKinds() {}

    /** Call it before the detectors have taken anything out of the period. */
    static Map<ProblemKind, String> of(Period whole, TimeReader read, @Nullable Explanation explanation) {
        UncheckedKinds kinds = new UncheckedKinds();
        kinds.unless(false, "Sonde does not look for leaks", ProblemKind.LEAK);
        kinds.ofExecutions(whole, read);
        kinds.ofSamples(whole, read);
        kinds.ofMetrics(whole, explanation);
        return kinds.why;
    }

    private void ofExecutions(Period whole, TimeReader read) {
        ProfileInfo info = whole.info;
        ProblemKind[] ofCalls = {
            ProblemKind.N_PLUS_ONE, ProblemKind.REPEATED_CALL, ProblemKind.SLOW_QUERY, ProblemKind.SLOW_CALL
        };
        boolean recording = info.format().equals("sonde");
        unless(recording, "the file has no statements and calls; a recording of Sonde's has", ofCalls);
        unless(
                !recording || info.events().contains(Event.ALLOC),
                "the recording did not follow statements and calls",
                ofCalls);
        String none = !recording
                ? "the file has no requests or other use cases"
                : !info.partialUseCases().isEmpty() || info.lostSpans()
                        ? "Sonde did not see whole executions"
                        : read.executions() > 0
                                ? "the recording does not say what the executions did"
                                : "no request or other execution ended; send some, or name a method with "
                                        + Setting.USE_CASE;
        boolean timed = whole.useCases.stream().anyMatch(time -> time.executions > 0);
        unless(timed, none, ofCalls);
        unless(timed, none, ProblemKind.TAIL, ProblemKind.SLOW_STRETCH);
        unless(
                whole.useCases.stream()
                        .flatMap(time -> whole.callees(time.name).stream())
                        .noneMatch(CallProblems::mayHideLoop),
                "many statements have no text, as those that were prepared before an attach; let Sonde start the program",
                ProblemKind.N_PLUS_ONE,
                ProblemKind.REPEATED_CALL);
        unless(whole.examinesRepeats(), "this recording does not compare parameters", ProblemKind.REPEATED_CALL);
        unless(
                whole.useCases.stream().anyMatch(time -> time.executions >= LEAST_FOR_A_TAIL),
                "it takes " + LEAST_FOR_A_TAIL + " executions of one use case",
                ProblemKind.TAIL);
    }

    private void ofSamples(Period whole, TimeReader read) {
        List<Event> events = whole.info.events();
        ProblemKind[] ofCpu = {ProblemKind.EXCEPTIONS, ProblemKind.HOT_METHOD, ProblemKind.PATTERN, ProblemKind.WARM_UP
        };
        ProblemKind[] ofWaits = {ProblemKind.POOL_EXHAUSTED, ProblemKind.BLOCKED_EVENT_LOOP};
        unless(whole.running != null, "the file has no samples of CPU time", ofCpu);
        unless(events.contains(Event.WALL), "the file has no samples of waiting threads", ofWaits);
        unless(
                events.contains(Event.WALL) || events.contains(Event.LOCK),
                "the file has no samples of waiting threads",
                ProblemKind.LOCK_CONTENTION);
        unless(
                !"flight-recorder".equals(whole.info.environment().get(ProfileInfo.SAMPLER)),
                "Flight Recorder leaves out brief waits",
                ProblemKind.LOCK_CONTENTION);
        long samples = whole.useCases.stream()
                .mapToLong(time -> StackTime.samplesOf(time.peek(one -> true)))
                .sum();
        String few = whole.useCases.isEmpty()
                ? "the program was nearly idle"
                : "the program did too little: its work is in " + samples + " samples, and it takes " + LEAST_SAMPLES;
        unless(samples >= LEAST_SAMPLES, few, ofCpu);
        unless(samples >= LEAST_SAMPLES, few, ofWaits);
        unless(samples >= LEAST_SAMPLES, few, ProblemKind.LOCK_CONTENTION);
        unless(
                whole.spread.isFlat() || !whole.spread.looksFlat(),
                "there are too few samples to mine; record for longer",
                ProblemKind.PATTERN);
        unless(
                !whole.spread.isFlat() || read.hasClassFiles,
                "the profile is flat, but the file has no bytecode; diagnose the JVM itself, or use sonde mine with "
                        + Setting.CLASSPATH,
                ProblemKind.PATTERN);
    }

    private void ofMetrics(Period whole, @Nullable Explanation explanation) {
        lacking(whole, "vm.gc.pause", ProblemKind.GC_PRESSURE);
        lacking(whole, "os.runqueue.wait", ProblemKind.CPU_STARVED);
        lacking(whole, "vm.compile.time", ProblemKind.WARM_UP);
        unless(
                !whole.useCases.isEmpty(),
                "the program was nearly idle",
                ProblemKind.GC_PRESSURE,
                ProblemKind.CPU_STARVED);
        unless(
                whole.warmth.isYoung(),
                "the JVM is old, and attaching to it has some code compiled anew",
                ProblemKind.WARM_UP);
        unless(explanation != null, "the file has no metrics", ProblemKind.SLOW_STRETCH);
        Explanation.TooLittleData lack = explanation == null ? null : explanation.tooLittleData();
        unless(
                lack == null || !lack.stretches().isEmpty(),
                "the recording is too short, or has too few executions",
                ProblemKind.SLOW_STRETCH);
    }

    private void lacking(Period whole, String metric, ProblemKind kind) {
        unless(!Double.isNaN(whole.load.mean(metric)), "the file lacks the metric " + metric, kind);
    }

    /** The first reason stays. */
    private void unless(boolean possible, String reason, ProblemKind... kinds) {
        for (ProblemKind kind : possible ? List.<ProblemKind>of() : List.of(kinds)) {
            why.putIfAbsent(kind, reason);
        }
    }
}
