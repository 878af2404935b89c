package dev.sonde.fleet.detail;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.common.InputException;
import dev.sonde.common.json.Json;
import dev.sonde.fleet.store.DataFolder;
import dev.sonde.fleet.store.LockedFile;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Answers each upload with a level of detail. The rules are in a file, which all collectors of the folder follow. */
public final class DetailLevels {
    private static final int MAX_RULES = 200;
    private static final long REREAD_MILLIS = 2000;
    private static final ObjectMapper JSON = Json.STANDARD
            .rebuild()
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();
    private static final String DAMAGED = "detail.json in the collector's folder is damaged, so settings of the level"
            + " of detail may be missing. Restore it, or move it away and set them again.";

    /** What an application's instances are asked for. */
    public record Detail(String app, List<DetailSetting> rules, List<Automatic> automatic) {}

    /** What follows from the number of instances that have reported in the last five to ten minutes. */
    public record Automatic(String release, String cohort, int instances, double slice, double intervalMillis) {}

    private record Key(String app, String release, String cohort) {}

    private record Saved(Map<String, List<DetailSetting>> rules) {
        Saved {
            Objects.requireNonNull(rules);
        }
    }

    private final Path file;
    private final Clock clock;
    private final Map<Key, ReportingInstances> reportingByKey = new HashMap<>();
    private Map<String, List<DetailSetting>> rules = Map.of();
    private long readMillis;
    private boolean damaged;

    public DetailLevels(Path data, Clock clock) throws IOException {
        this.file = data.resolve("detail.json");
        this.clock = clock;
        read();
    }

    private void read() throws IOException {
        readMillis = clock.millis();
        reportingByKey
                .values()
                .removeIf(reporting -> readMillis - reporting.seenMillis > 2 * ReportingInstances.WINDOW_MILLIS);
        try {
            Saved saved =
                    Files.exists(file) ? JSON.readValue(Files.readAllBytes(file), Saved.class) : new Saved(Map.of());
            damaged = saved == null;
            rules = saved == null ? rules : saved.rules();
        } catch (JsonProcessingException e) {
            damaged = true;
        }
    }

    /** A sentence if the file is damaged. The rules that were last read from it then stay in force. */
    public synchronized Optional<String> damage() throws IOException {
        read();
        return damaged ? Optional.of(DAMAGED) : Optional.empty();
    }

    public synchronized FleetWire.Answer answer(FleetWire.Upload upload) throws IOException {
        if (clock.millis() - readMillis > REREAD_MILLIS) {
            read();
        }
        ReportingInstances reporting = reportingByKey.computeIfAbsent(
                new Key(upload.getApp(), upload.getRelease(), upload.getCohort()),
                absent -> new ReportingInstances(affordable(absent.app)));
        reporting.notice(upload, clock.millis());
        FleetWire.Answer.Builder answer =
                FleetWire.Answer.newBuilder().setAutomatic(reporting.level()).setAffordable(reporting.affordable());
        rules.getOrDefault(upload.getApp(), List.of()).forEach(rule -> rule.applyTo(upload, answer));
        return answer.build();
    }

    /**
     * The slice that the application's most recently seen instances can afford, or 0. A new release starts from it,
     * since it makes about as many calls as the last, and so need not probe all its classes to find that out.
     */
    private double affordable(String app) {
        return reportingByKey.entrySet().stream()
                .filter(entry ->
                        entry.getKey().app.equals(app) && entry.getValue().affordable() > 0)
                .map(Map.Entry::getValue)
                .max(Comparator.comparingLong(reporting -> reporting.seenMillis))
                .map(ReportingInstances::affordable)
                .orElse(0.0);
    }

    public synchronized Detail of(String app) throws IOException {
        read();
        List<Automatic> automatic = new ArrayList<>();
        reportingByKey.forEach((key, reporting) -> {
            if (key.app.equals(app)) {
                FleetWire.Level level = reporting.level();
                double intervalMillis = (double) level.getIntervalNanos() / 1e6;
                automatic.add(
                        new Automatic(key.release, key.cohort, reporting.size(), level.getSlice(), intervalMillis));
            }
        });
        automatic.sort(Comparator.comparing(Automatic::release).thenComparing(Automatic::cohort));
        return new Detail(app, rules.getOrDefault(app, List.of()), automatic);
    }

    /** Replaces the setting for the same cohort and hardware, if there is one. */
    public synchronized Detail set(String app, DetailSetting rule) throws IOException {
        try (LockedFile lock = LockedFile.attempt(file.resolveSibling("detail.lock"), true)) {
            if (lock == null) {
                throw new IOException("another collector is changing the level of detail");
            }
            read();
            if (damaged) {
                throw new InputException(DAMAGED);
            }
            List<DetailSetting> own = Stream.concat(
                            rules.getOrDefault(app, List.of()).stream().filter(other -> !other.appliesToSameAs(rule)),
                            Stream.of(rule))
                    .filter(one -> !one.setsNothing())
                    .sorted(Comparator.comparingInt(DetailSetting::narrowness))
                    .toList();
            if (own.size() > MAX_RULES) {
                throw new InputException(
                        "An application can have " + MAX_RULES + " settings of detail. Reset one first.");
            }
            Map<String, List<DetailSetting>> all = new TreeMap<>(rules);
            all.put(app, own);
            all.values().removeIf(List::isEmpty);
            DataFolder.write(file, JSON.writeValueAsBytes(new Saved(all)));
        }
        return of(app);
    }
}
