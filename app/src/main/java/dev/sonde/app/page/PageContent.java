package dev.sonde.app.page;

import dev.sonde.app.Progress;
import dev.sonde.app.profile.MineOperation;
import dev.sonde.app.vertical.ExplainOperation;
import dev.sonde.diagnose.AcceptedProblems;
import dev.sonde.diagnose.DiagnosedProfile;
import dev.sonde.diagnose.Diagnosis;
import dev.sonde.diagnose.Ranking;
import dev.sonde.mine.code.Flow;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.format.RepeatableProfile;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.diagnose.ProblemWords;
import dev.sonde.report.page.Documents;
import dev.sonde.report.page.LayersDocument;
import dev.sonde.report.page.NamedSources;
import dev.sonde.report.page.Page;
import dev.sonde.report.page.PageDocument;
import dev.sonde.report.page.PatternsDocument;
import dev.sonde.report.page.ProblemsDocument;
import dev.sonde.report.page.ProfileDocument;
import dev.sonde.report.page.Sources;
import dev.sonde.report.page.Titles;
import dev.sonde.report.text.Printable;
import dev.sonde.report.vertical.ExplainResult;
import dev.sonde.vertical.explain.Explainer;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.vertical.trace.LayeredRunReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a page shows.
 *
 * @param files profiles of any format, searches' folders, and the saved JSON of {@code search} and {@code diff}
 * @param sources folders and jars whose sampled source files go into the page
 * @param accepted the file of problems that are intended
 */
public record PageContent(
        List<Path> files, List<Path> sources, @Nullable Path accepted) {
    /**
     * The page lists the problems of all profiles, each file's own document, the layers of recordings with metrics, and
     * then their patterns.
     */
    byte[] html(Progress progress) {
        List<PageDocument> own = new ArrayList<>();
        List<PageDocument> further = new ArrayList<>();
        Map<Path, DiagnosedProfile> diagnosed = new LinkedHashMap<>();
        AcceptedProblems intended = accepted == null ? AcceptedProblems.NONE : AcceptedProblems.read(accepted);
        try (Sources opened = new Sources(sources)) {
            for (Path file : files) {
                progress.detail("Reading " + Printable.line(file.toString()));
                String title = Titles.of(file, files);
                List<PageDocument> documents = Documents.isSavedResult(file)
                        ? List.of(ofSaved(file, title, opened))
                        : ofProfile(file, title, opened, diagnosed);
                documents.forEach(document -> document.warnings().forEach(progress::warn));
                own.add(documents.get(0));
                further.addAll(documents.subList(1, documents.size()));
            }
            if (diagnosed.values().stream().anyMatch(DiagnosedProfile::hasTimes)
                    && diagnosed.values().removeIf(profile -> !profile.hasTimes())) {
                progress.warn(
                        "The page's problems are those of the files that have times. The others only count samples.");
            }
            if (!diagnosed.isEmpty()) {
                own.add(0, NamedSources.addTo(problems(diagnosed, intended), opened));
            }
        }
        further.sort(Comparator.comparing(PageDocument::kind));
        own.addAll(further);
        return Page.of(own);
    }

    private PageDocument problems(Map<Path, DiagnosedProfile> diagnosed, AcceptedProblems intended) {
        Diagnosis diagnosis = Ranking.of(List.copyOf(diagnosed.values()), intended);
        DiagnoseResult result =
                DiagnoseResult.of(diagnosis, List.copyOf(diagnosed.keySet()), Set.of(), diagnosis.warnings(), null);
        return ProblemsDocument.of(ProblemWords.answer(result), file -> Titles.of(file, files));
    }

    private static PageDocument ofSaved(Path file, String title, Sources sources) {
        PageDocument saved = NamedSources.addTo(Documents.open(file), sources);
        return new PageDocument(saved.kind(), title, saved.content(), saved.warnings());
    }

    /** It adds the file's problems to {@code diagnosed}. */
    private static List<PageDocument> ofProfile(
            Path file, String title, Sources sources, Map<Path, DiagnosedProfile> diagnosed) {
        RepeatableProfile source = RepeatableProfile.keeping(file);
        ProfileDocument stacks = new ProfileDocument();
        LayeredRunReader metrics = new LayeredRunReader(source);
        TimelineReader lanes = LayersDocument.lanesReader();
        DiagnosedProfile.Reader times = new DiagnosedProfile.Reader();
        ProfileInfo info = source.read(stacks, metrics, lanes, times.sink());

        PageDocument profile = stacks.finish(title, info, sources);
        List<PageDocument> documents = new ArrayList<>(List.of(profile));
        LayeredRun run = metrics.finish(info).orElse(null);
        Answer<ExplainResult> answer = run != null && Explainer.has(run, Metric.LATENCY)
                ? ExplainOperation.explain(List.of(run), Metric.LATENCY)
                : null;
        diagnosed.put(
                file,
                times.finish(
                        source,
                        info,
                        run,
                        answer == null ? null : answer.details().explanation(),
                        List.of()));
        if (run != null) {
            PageDocument layers = NamedSources.addTo(LayersDocument.of(title, run, lanes, answer), sources);
            if (info.events().isEmpty()) {
                // A profile without samples has nothing to show but its warnings.
                documents.set(0, new PageDocument(layers.kind(), title, layers.content(), profile.warnings()));
            } else {
                documents.add(layers);
            }
        }
        if (times.hasClassFiles() && source.canRepeat()) {
            Flow.ofRecording(source)
                    .map(flow -> MineOperation.mine(flow, false, MineOperation.Wanted.costliest(null)))
                    .ifPresent(mined -> documents.add(PatternsDocument.of(title, mined, sources)));
        }
        return documents;
    }
}
