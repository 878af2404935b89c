package dev.sonde.diagnose;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes one problem of each cause, and ranks them by the time at stake in all files. */
public final class Ranking {
    /** Less of all use cases' time is not worth a look, however much it is of a rare one. */
    private static final double LEAST_SHARE = 0.01;

    /** The normal quantile of a 95% interval. */
    private static final double Z = 1.96;

    private record Found(Suspect suspect, DiagnosedProfile in) {}

    private Ranking() {}

    public static Diagnosis of(List<DiagnosedProfile> profiles, AcceptedProblems intended) {
        if (profiles.stream().map(DiagnosedProfile::hasTimes).distinct().count() > 1) {
            throw new InputException(
                    "Some of the files have times, and others only counts of samples, so their problems"
                            + " cannot be ranked together. Diagnose them one by one.");
        }
        double allNanos =
                profiles.stream().mapToDouble(profile -> profile.whole.nanos()).sum();
        Map<String, List<Found>> byCause = new LinkedHashMap<>();
        profiles.forEach(profile -> profile.suspects.forEach(suspect -> byCause.computeIfAbsent(
                        intended.accepts(suspect) + suspect.identity(), absent -> new ArrayList<>())
                .add(new Found(suspect, profile))));
        List<Problem> problems = new ArrayList<>();
        List<Problem> accepted = new ArrayList<>();
        for (List<Found> cause : byCause.values()) {
            Problem problem = problemOf(cause, allNanos);
            if (problem.kind().isLoop() || problem.stake().share() >= LEAST_SHARE) {
                (intended.accepts(cause.get(0).suspect) ? accepted : problems).add(problem);
            }
        }
        Stream.of(problems, accepted)
                .forEach(list ->
                        list.sort(Comparator.comparingDouble(one -> -one.stake().share())));

        List<ProblemKind> checked = new ArrayList<>();
        List<Diagnosis.Unchecked> unchecked = new ArrayList<>();
        for (ProblemKind kind : ProblemKind.values()) {
            if (Stream.concat(problems.stream(), accepted.stream()).anyMatch(one -> one.involves(kind))) {
                continue;
            }
            if (profiles.stream().allMatch(profile -> profile.unchecked.containsKey(kind))) {
                unchecked.add(
                        new Diagnosis.Unchecked(kind, profiles.get(0).unchecked.getOrDefault(kind, "")));
            } else {
                checked.add(kind);
            }
        }
        double seconds = profiles.stream()
                .mapToDouble(profile -> profile.info.durationNanos() / 1e9)
                .sum();
        return new Diagnosis(
                problems,
                accepted,
                checked,
                unchecked,
                profiles.stream().mapToLong(profile -> profile.executions).sum(),
                seconds > 0 ? seconds : null,
                profiles.stream()
                        .flatMap(profile -> profile.info.warnings().stream())
                        .distinct()
                        .toList());
    }

    private static Problem problemOf(List<Found> cause, double allNanos) {
        Found most = Collections.max(cause, Comparator.comparingDouble(one -> one.suspect.nanos));
        Suspect suspect = most.suspect;
        UseCaseTime time = suspect.of;
        double share = Math.min(
                1,
                cause.stream()
                                .mapToDouble(one -> one.suspect.nanos + one.suspect.elsewhereNanos)
                                .sum()
                        / Math.max(1, allNanos));
        Problem.Stake stake = new Problem.Stake(null, null, null, null, share, suspect.calls);
        if (time.executions > 0) {
            double latency = time.millisEach(time.nanos);
            double millis = Math.min(latency, time.millisEach(suspect.nanos));
            double margin = Z / Math.sqrt((double) suspect.samples);
            boolean sampled = suspect.samples > 0;
            // A loop of calls that could not be timed may have no samples either.
            stake = new Problem.Stake(
                    millis > 0 ? millis : null,
                    sampled ? Math.max(0, millis * (1 - margin)) : null,
                    sampled ? Math.min(latency, millis * (1 + margin)) : null,
                    latency,
                    share,
                    suspect.calls);
        }
        List<Event> events = most.in.info.events();
        Suspect.Span span = suspect.span;
        return new Problem(
                suspect.kind,
                time.name,
                suspect.at,
                stake,
                suspect.remedy(),
                suspect.title,
                suspect.statement,
                List.copyOf(suspect.evidence),
                cause.stream()
                        .flatMap(one -> one.suspect.brings.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                cause.stream()
                        .map(one -> one.suspect.of.name)
                        .filter(name -> !name.isEmpty() && !name.equals(time.name))
                        .distinct()
                        .toList(),
                new Problem.Source(
                        most.in.file,
                        Stream.of(suspect.event, suspect.kind == ProblemKind.LOCK_CONTENTION ? Event.LOCK : Event.CPU)
                                .filter(events::contains)
                                .findFirst()
                                .map(Event::name)
                                .orElse(null),
                        span == null ? null : span.startSeconds(),
                        span == null ? null : span.endSeconds()));
    }
}
