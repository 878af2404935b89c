package dev.sonde.benchmarks.cost;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.benchmarks.measure.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a profiler had to show for its cost, so that a broken one cannot look cheap.
 *
 * @param lacks what it should hold and does not
 * @param countedMethods how many methods it has calls for
 */
record Evidence(List<String> lacks, int countedMethods) {
    /** Of a side that has no profiler, or one whose output is not read. */
    static final Evidence NONE = new Evidence(List.of(), 0);

    /** A request may straddle the start or the end of a profile, and a client repeats one whose connection had closed. */
    private static final double REQUESTS_TOLERANCE = 0.01;

    /** A hundred samples at a fleet's interval. Less CPU time than this may well go without half of its samples. */
    private static final double LEAST_JUDGED_CPU_NANOS = 2e9;

    /** What a profile must hold: so many requests, and samples for half of the CPU time that they took. */
    record Expected(long leastRequests, long mostRequests, double cpuNanos, boolean statements, boolean calls) {}

    static Evidence lacking(String what) {
        return new Evidence(List.of(what), 0);
    }

    static Evidence of(Expected expected, long requests, double sampledNanos, boolean statements, int countedMethods) {
        List<String> lacks = new ArrayList<>();
        if ((double) requests < (double) expected.leastRequests * (1 - REQUESTS_TOLERANCE)
                || (double) requests > (double) expected.mostRequests * (1 + REQUESTS_TOLERANCE)) {
            lacks.add("requests (" + requests + " of " + expected.mostRequests + ")");
        }
        if (sampledNanos == 0
                || (expected.cpuNanos >= LEAST_JUDGED_CPU_NANOS && sampledNanos < expected.cpuNanos / 2)) {
            lacks.add("CPU samples (" + Math.round(sampledNanos / 1e6) + " of " + Math.round(expected.cpuNanos / 1e6)
                    + " ms)");
        }
        if (expected.statements && !statements) {
            lacks.add("statements");
        }
        if (expected.calls && countedMethods == 0) {
            lacks.add("calls");
        }
        return new Evidence(lacks, countedMethods);
    }

    /** Asks {@code top} or {@code fleet top}, as a user would. */
    static Evidence ofTop(Expected expected, List<String> top, Path log) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(top);
        command.addAll(List.of("--json", "--limit", "10000"));
        String printed;
        try (ChildProcess process = ChildProcess.start(command, log)) {
            if (process.awaitExit() != 0) {
                return lacking("a profile (see " + log + ")");
            }
            printed = process.log();
        }
        JsonNode json = new ObjectMapper().readTree(printed.substring(printed.indexOf("{\n")));
        return of(
                expected,
                json.path("useCases")
                        .valueStream()
                        .mapToLong(useCase -> useCase.path("count").asLong())
                        .sum(),
                json.path("event").asText().equals("cpu") ? json.path("total").asDouble() : 0,
                json.path("events")
                        .valueStream()
                        .anyMatch(event -> event.asText().equals("sql")),
                (int) json.path("methods")
                        .valueStream()
                        .filter(method -> method.path("calls").asDouble() > 0)
                        .count());
    }
}
