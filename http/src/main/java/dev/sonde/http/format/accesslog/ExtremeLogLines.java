package dev.sonde.http.format.accesslog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one route that are the most extreme in some way, such as the slowest, and a few random ones to stand for
 * the rest.
 */
final class ExtremeLogLines {
    static final int MAX_PARAMETERS = 16;

    private static final int ORDINARY = 3;
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(?:\\.\\d++)?");

    private final Best longestUrl = new Best();
    private final Best largestResponse = new Best();
    private final Best slowest = new Best();

    /** Where a layout does not say which number is the time, the slowest line is among these. */
    private final Map<Integer, Best> largestUnnamed = new HashMap<>();

    private final List<Best> ordinary =
            Stream.generate(Best::new).limit(ORDINARY).toList();
    private final Map<String, Parameter> parameters = new HashMap<>();

    private record Parameter(Best longest, Best largest, Best smallest) {}

    private static final class Best {
        private double score;
        private @Nullable LogLine line;

        void offer(LogLine other, double otherScore) {
            if (line == null || otherScore > score) {
                line = other;
                score = otherScore;
            }
        }
    }

    void offer(LogLine line) {
        longestUrl.offer(line, line.url().target().length());
        largestResponse.offer(line, line.figures().bytes());
        slowest.offer(line, line.figures().time());
        line.figures()
                .unnamed()
                .forEach((position, number) -> largestUnnamed
                        .computeIfAbsent(position, key -> new Best())
                        .offer(line, number));
        // The greatest hash is a fair draw that comes out the same each time, and survives the merging of routes.
        long hash = line.url().target().hashCode();
        for (Best draw : ordinary) {
            hash = (hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L + 1;
            draw.offer(line, (double) hash);
        }
    }

    void offer(LogLine line, String name, String value) {
        if (parameters.size() == MAX_PARAMETERS && !parameters.containsKey(name)) {
            return;
        }
        Parameter parameter =
                parameters.computeIfAbsent(name, key -> new Parameter(new Best(), new Best(), new Best()));
        parameter.longest().offer(line, value.length());
        if (NUMBER.matcher(value).matches()) {
            double number = Double.parseDouble(value);
            parameter.largest().offer(line, number);
            parameter.smallest().offer(line, -number);
        }
    }

    Stream<LogLine> lines() {
        List<Best> all = new ArrayList<>(ordinary);
        all.addAll(List.of(longestUrl, largestResponse, slowest));
        all.addAll(largestUnnamed.values());
        parameters.values().forEach(one -> all.addAll(List.of(one.longest(), one.largest(), one.smallest())));
        return all.stream().flatMap(best -> Stream.ofNullable(best.line));
    }
}
