package dev.sonde.profile.recording;

import dev.sonde.profile.Occurrences;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import dev.sonde.wire.Stored;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Readings, occurrences and setups as they are stored. */
final class MetricCodec {
    /** Ten years, which leaves room for any sum of times. */
    private static final long LATEST_NANOS = Duration.ofDays(3650).toNanos();

    private MetricCodec() {}

    static Stored.Setup.Builder encode(Setup setup) {
        return Stored.Setup.newBuilder()
                .setJvm(setup.jvm())
                .setTickNanos(setup.tickNanos())
                .setSpecification(setup.specification())
                .putAllUnavailable(setup.unavailable());
    }

    static Stored.Readings.Builder encode(Readings readings, TableWriter tables) {
        return Stored.Readings.newBuilder()
                .setJvm(readings.jvm())
                .setMetric(tables.string(readings.metric()))
                .setThread(readings.thread())
                .setPart(tables.string(readings.part()))
                .setStart(readings.startNanos())
                .addAllLengths(readings.lengthsNanos())
                .addAllValues(readings.values());
    }

    /** The events from one index until another. */
    static Stored.Occurrences.Builder encode(Occurrences events, int from, int until, TableWriter tables) {
        Stored.Occurrences.Builder stored = Stored.Occurrences.newBuilder()
                .setJvm(events.jvm())
                .setKind(tables.string(events.kind()))
                .addAllThreads(events.threads().subList(from, until));
        long before = 0;
        for (long time : events.timesNanos().subList(from, until)) {
            stored.addTimeSteps(time - before);
            before = time;
        }
        events.numbers()
                .forEach((name, column) -> stored.addColumns(Stored.Column.newBuilder()
                        .setName(tables.string(name))
                        .addAllNumbers(column.subList(from, until))));
        events.texts()
                .forEach((name, column) -> stored.addColumns(Stored.Column.newBuilder()
                        .setName(tables.string(name))
                        .addAllTexts(column.subList(from, until).stream()
                                .map(tables::string)
                                .toList())));
        return stored;
    }

    static void decode(Stored.Block block, TableReader tables, List<Consumer<ProfileSink>> items) {
        for (Stored.Setup stored : block.getSetupsList()) {
            Setup setup = new Setup(
                    stored.getJvm(),
                    checked(stored.getTickNanos()),
                    stored.getSpecification(),
                    stored.getUnavailableMap());
            items.add(sink -> sink.setup(setup));
        }
        for (Stored.Readings stored : block.getReadingsList()) {
            long end = checked(stored.getStart());
            for (int i = 0; i < stored.getLengthsCount(); i++) {
                end = checked(end + checked(stored.getLengths(i)));
            }
            Readings readings = new Readings(
                    stored.getJvm(),
                    tables.string(stored.getMetric()),
                    stored.getThread(),
                    tables.string(stored.getPart()),
                    stored.getStart(),
                    stored.getLengthsList(),
                    stored.getValuesList());
            items.add(sink -> sink.readings(readings));
        }
        for (Stored.Occurrences stored : block.getOccurrencesList()) {
            Occurrences events = decode(stored, tables);
            items.add(sink -> sink.occurrences(events));
        }
    }

    private static Occurrences decode(Stored.Occurrences stored, TableReader tables) {
        List<Long> times = new ArrayList<>();
        long time = 0;
        for (long step : stored.getTimeStepsList()) {
            time = checked(time + step);
            times.add(time);
        }
        Map<String, List<Double>> numbers = new TreeMap<>();
        Map<String, List<String>> texts = new TreeMap<>();
        for (Stored.Column column : stored.getColumnsList()) {
            if (column.getTextsCount() > 0) {
                texts.put(
                        tables.string(column.getName()),
                        column.getTextsList().stream().map(tables::string).toList());
            } else {
                numbers.put(tables.string(column.getName()), column.getNumbersList());
            }
        }
        return new Occurrences(
                stored.getJvm(), tables.string(stored.getKind()), times, stored.getThreadsList(), numbers, texts);
    }

    private static long checked(long nanos) {
        if (nanos < -LATEST_NANOS || nanos > LATEST_NANOS) {
            throw new IllegalArgumentException("a time beyond any recording");
        }
        return nanos;
    }
}
