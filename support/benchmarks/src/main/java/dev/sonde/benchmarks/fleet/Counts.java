package dev.sonde.benchmarks.fleet;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.profile.Calls;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The exact calls of one run of the H2 server, by use case; the empty one holds those outside all. */
final class Counts implements ProfileSink {
    static final int TRANSACTIONS = 3000;

    final Map<String, Map<Method, Double>> calls = new TreeMap<>();
    final Map<String, Double> executions = new HashMap<>();

    /** Recorded once, and kept. */
    static Counts recorded(Checkout checkout) throws Exception {
        Path file = checkout.cache("fleet").resolve("counted.sonde");
        if (!Files.exists(file)) {
            Path partial = file.resolveSibling("partial.sonde");
            H2Server.run(
                    server -> checkout.sonde(
                            "record",
                            "--count",
                            "--out",
                            partial,
                            "--use-case",
                            H2Server.USE_CASES.get(0),
                            "--use-case",
                            H2Server.USE_CASES.get(1),
                            "--",
                            server),
                    TRANSACTIONS,
                    file.resolveSibling("counted.log"));
            Files.move(partial, file);
        }
        Counts counts = new Counts();
        Profiles.read(file, counts);
        return counts;
    }

    @Override
    public void sample(Sample sample) {}

    @Override
    public void calls(Calls counted) {
        calls.computeIfAbsent(counted.useCase(), absent -> new TreeMap<>())
                .merge(counted.method(), (double) counted.count(), Double::sum);
    }

    @Override
    public void operations(Operations ended) {
        executions.merge(ended.useCase(), (double) ended.count(), Double::sum);
    }

    Map<Method, Double> totals() {
        Map<Method, Double> totals = new HashMap<>();
        calls.values().forEach(own -> own.forEach((method, count) -> totals.merge(method, count, Double::sum)));
        return totals;
    }
}
