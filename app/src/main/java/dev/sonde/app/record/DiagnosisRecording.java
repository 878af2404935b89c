package dev.sonde.app.record;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.app.traffic.LoadOptions;
import dev.sonde.app.traffic.TrafficPlan;
import dev.sonde.common.Durations;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.http.traffic.SteadyLoad;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.RecordOptions;
import dev.sonde.record.target.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The recording that a diagnosis makes of a target.
 *
 * @param warnings about the load
 * @param failure how the target failed, if it did
 */
public record DiagnosisRecording(
        Path file, List<String> warnings, @Nullable String failure) {
    /** A server that Sonde has started gets its load for a third of the duration first, and for no longer than this. */
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(10);

    private static final long POLL_MILLIS = 50;

    /**
     * What to record.
     *
     * @param duration null for the usual one
     * @param load null if requests come from elsewhere
     * @param logged whether a launched program's output goes to a file beside the recording
     */
    public record Options(
            Path out,
            @Nullable Duration duration,
            List<String> includes,
            List<String> useCases,
            TargetSpec target,
            @Nullable LoadOptions load,
            boolean logged) {}

    public static DiagnosisRecording of(Options options, Progress progress) throws InterruptedException {
        LoadOptions load = options.load;
        boolean fromItsStart = options.target.launches() && load == null;
        Duration duration = options.duration == null && !fromItsStart ? DiagnosisSupervision.USUAL : options.duration;
        RecordOptions plan = new RecordSettings(
                        duration, options.includes, options.useCases, null, List.of(), null, false, false, null)
                .resolve();
        DiagnosisSupervision supervision = new DiagnosisSupervision(duration, progress);
        List<Path> inputs = load == null ? List.of() : load.files();
        Outputs.requireReplaceable(options.out, FileKinds.RECORDING, inputs);
        OwnFiles beside = new OwnFiles(options.out.resolveSibling(""), inputs, progress::warn);
        if (load != null) {
            return underLoad(options, load, plan, supervision, beside, progress);
        }
        try (Progress.Stoppable ignored = progress.stoppable()) {
            FinishedRecording made = options.logged
                    ? FinishedRecording.logged(options.target, plan, supervision, options.out, beside, progress)
                    : FinishedRecording.of(options.target, plan, supervision, options.out, null, progress);
            return new DiagnosisRecording(made.file(), List.of(), made.failureMessage());
        }
    }

    private static DiagnosisRecording underLoad(
            Options options,
            LoadOptions load,
            RecordOptions plan,
            DiagnosisSupervision supervision,
            OwnFiles beside,
            Progress progress)
            throws InterruptedException {
        TrafficPlan traffic = load.plan(options.target, progress, false);
        Path log = options.target.launches() ? beside.choose(options.out.getFileName() + ".log") : null;
        try (TrafficClient client = traffic.client();
                Target server = options.target.openServer(
                        load.traffic().origin(),
                        () -> Objects.requireNonNull(log),
                        traffic.logSecrets(client),
                        true,
                        progress)) {
            client.setUp(traffic.setup());
            try (SteadyLoad sending = SteadyLoad.start(client, traffic.requests(), load.users(), load.allowErrors());
                    Progress.Stoppable ignored = progress.stoppable()) {
                if (server.launched()) {
                    warmUp(Objects.requireNonNull(plan.duration()).dividedBy(3), progress);
                }
                FinishedRecording made = FinishedRecording.of(server, plan, supervision, options.out, progress);
                List<String> warnings = new ArrayList<>(client.warnings());
                warnings.addAll(sending.warnings());
                RuntimeException gaveUp = sending.failure();
                String failure = made.failureMessage();
                return new DiagnosisRecording(
                        made.file(), warnings, failure != null || gaveUp == null ? failure : gaveUp.getMessage());
            }
        } finally {
            if (log != null) {
                beside.note(log);
            }
        }
    }

    private static void warmUp(Duration wanted, Progress progress) throws InterruptedException {
        Duration time = wanted.compareTo(LONGEST_WARM_UP) < 0 ? wanted : LONGEST_WARM_UP;
        progress.step("Warming the server up for " + Durations.format(time) + ".");
        for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() < end && !progress.stopRequested(); ) {
            Thread.sleep(POLL_MILLIS);
        }
    }
}
