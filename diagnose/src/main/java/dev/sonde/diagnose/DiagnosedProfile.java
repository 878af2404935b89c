package dev.sonde.diagnose;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.format.RepeatableProfile;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.explain.Explainer;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.vertical.trace.LayeredRunReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The problems of one file, before they are ranked. */
public final class DiagnosedProfile {
    final Path file;
    final ProfileInfo info;
    final Period whole;
    final long executions;
    final Map<ProblemKind, String> unchecked;

    /** Each is of a use case of {@link #whole}. */
    final List<Suspect> suspects = new ArrayList<>();

    /** Reads the file for a diagnosis, perhaps beside other readers. */
    public static final class Reader {
        private final TimeReader times = new TimeReader(nanos -> true);

        /** For the profile's first pass. */
        public ProfileSink sink() {
            return times;
        }

        /** After that pass, whether the file holds code in which patterns can be looked for. */
        public boolean hasClassFiles() {
            return times.hasClassFiles;
        }

        /**
         * Call it after that pass. The run is null if the file has no metrics, and the explanation of its latency if it has
         * no executions. Blame goes to the packages, if there are any.
         */
        public DiagnosedProfile finish(
                RepeatableProfile source,
                ProfileInfo info,
                @Nullable LayeredRun run,
                @Nullable Explanation explanation,
                List<String> packages) {
            return new DiagnosedProfile(
                    source,
                    times,
                    info,
                    run == null ? null : run.timeline(),
                    explanation,
                    CodeScope.of(info).including(packages));
        }
    }

    /** False for a file that only counts samples, whose problems cannot be ranked beside those of one with times. */
    public boolean hasTimes() {
        return !Event.SAMPLES.equals(whole.running);
    }

    public static DiagnosedProfile of(Path file, List<String> packages) {
        RepeatableProfile source = RepeatableProfile.keeping(file);
        Reader reader = new Reader();
        LayeredRunReader metrics = new LayeredRunReader(source);
        ProfileInfo info = source.read(reader.sink(), metrics);
        LayeredRun run = metrics.finish(info).orElse(null);
        Explanation explanation = run != null && Explainer.has(run, Metric.LATENCY)
                ? Explainer.explain(List.of(run), Metric.LATENCY)
                : null;
        return reader.finish(source, info, run, explanation, packages);
    }

    private DiagnosedProfile(
            RepeatableProfile source,
            TimeReader read,
            ProfileInfo info,
            @Nullable Timeline timeline,
            @Nullable Explanation explanation,
            CodeScope scope) {
        this.file = source.file();
        this.info = info;
        executions = read.executions();
        whole = new Period(read, info, timeline, scope, new JvmWarmth(file, info));
        unchecked = UncheckedKinds.of(whole, read, explanation);
        // The counting of a recording with flow makes stretches of its own.
        Explanation usable =
                info.environment().containsKey(ProfileInfo.FLOW) || read.batches.isEmpty() ? null : explanation;
        if (explanation != null && usable == null) {
            unchecked.putIfAbsent(ProblemKind.SLOW_STRETCH, "the recording stops now and then to count branches");
        }
        StretchProblems stretches = usable == null ? null : new StretchProblems(usable, read.batches);
        if (stretches == null || stretches.stretches.isEmpty()) {
            suspects.addAll(steady(whole, source, read));
        } else if (source.canRepeat()) {
            setApart(stretches, source, read, timeline, scope);
        } else {
            suspects.addAll(steady(whole, source, read));
            unchecked.putIfAbsent(
                    ProblemKind.SLOW_STRETCH, "there is one, but a pipe cannot be read again to judge it");
        }
        if (usable != null) {
            StretchProblems.briefOnes(usable, whole, suspects).ifPresent(suspects::add);
        }
    }

    private List<Suspect> steady(Period period, RepeatableProfile source, TimeReader read) {
        List<Suspect> found = period.suspects();
        if (read.hasClassFiles && period.spread.isFlat() && source.canRepeat()) {
            found.addAll(PatternProblems.find(period, source, why -> unchecked.putIfAbsent(ProblemKind.PATTERN, why)));
        }
        if (found.stream().noneMatch(one -> one.kind == ProblemKind.PATTERN)) {
            period.useCases.forEach(
                    time -> new MachineProblems(period, time).starvedByItself().ifPresent(found::add));
        }
        return found;
    }

    private void setApart(
            StretchProblems stretches,
            RepeatableProfile source,
            TimeReader read,
            @Nullable Timeline timeline,
            CodeScope scope) {
        List<TimeReader> readers = IntStream.range(-1, stretches.stretches.size())
                .mapToObj(index -> new TimeReader(stretches.times(index)))
                .toList();
        source.read(readers.toArray(ProfileSink[]::new));
        Period normal = new Period(readers.get(0), info, timeline, scope, whole.warmth);
        List<Suspect> steady = steady(normal, source, read);
        for (int index = 0; index < stretches.stretches.size(); index++) {
            Period during = new Period(readers.get(index + 1), info, timeline, scope, whole.warmth);
            suspects.addAll(stretches.find(index, during, normal, steady, whole));
        }
        // Steady trouble is taken to cost each execution in a stretch what it costs a normal one.
        steady.forEach(one -> whole.useCase(one.of.name)
                .ifPresent(all -> suspects.add(one.within(
                        all,
                        one.of.executions == 0
                                ? all.nanos / one.of.nanos
                                : (double) all.executions / (double) one.of.executions))));
    }
}
