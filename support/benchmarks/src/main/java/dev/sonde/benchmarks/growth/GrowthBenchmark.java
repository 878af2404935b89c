package dev.sonde.benchmarks.growth;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.RequestList;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.LaunchOptions;
import dev.sonde.record.target.Target;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Runs the packaged search on each bug, and replays what it found without probes beside an ordinary request. */
public final class GrowthBenchmark implements Benchmark {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final double SLOWER = 10;
    private static final double NEAR = 0.25;

    /** In a fresh JVM an ordinary request is still interpreted, and takes ten times what it does in service. */
    private static final int ORDINARY_WARM_UP = 1000;

    private static final double MUST_FIND = 0.8;

    @Override
    public String usage() {
        return "[SEEDS [commonmark|wiremock]] - two-minute searches for known bugs from ordinary requests; it resumes";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        int seeds = arguments.isEmpty() ? 10 : Integer.parseInt(arguments.get(0));
        Path folder = checkout.cache("growth");
        int port = Loopback.freePort();
        boolean met = true;
        for (Bug bug : List.of(Bug.commonmark(port), Bug.wireMock(port, folder))) {
            if (arguments.size() > 1 && !arguments.contains(bug.name())) {
                continue;
            }
            int found = 0;
            for (int seed = 1; seed <= seeds; seed++) {
                Path run = Files.createDirectories(folder.resolve(bug.name() + "-" + seed));
                Path verdict = run.resolve("verdict.txt");
                if (!Files.exists(verdict)) {
                    Files.writeString(verdict, new Run(checkout, bug, port, run).judge(seed));
                }
                out.println(bug.name() + " " + seed + ": " + Files.readString(verdict));
                found += Files.readString(verdict).startsWith("found") ? 1 : 0;
            }
            out.println(bug.name() + ": found in " + found + " of " + seeds + " seeds");
            met &= found >= MUST_FIND * seeds;
        }
        return met;
    }

    private record Run(Checkout checkout, Bug bug, int port, Path folder) {
        String judge(int seed) throws IOException, InterruptedException {
            Path requests = bug.given().write(folder.resolve("given.http"));
            if (!Files.exists(folder.resolve("result.json"))) {
                sonde(
                        bug.command(),
                        "search",
                        "--requests",
                        requests,
                        "--out",
                        folder,
                        "--time",
                        "2m",
                        "--max-size",
                        "64KB",
                        "--seed",
                        seed);
            }
            JsonNode findings =
                    JSON.readTree(folder.resolve("result.json").toFile()).path("findings");
            for (int i = 0; i < findings.size(); i++) {
                JsonNode finding = findings.get(i);
                String method = finding.path("method").asText();
                if (method.contains(bug.culprit())
                        || finding.at("/caller/method").asText().contains(bug.culprit())
                        || finding.path("through").toString().contains(bug.culprit())) {
                    return judge(finding)
                            + String.format(
                                    Locale.ROOT,
                                    "; finding %d of %d, %s",
                                    i + 1,
                                    findings.size(),
                                    method.contains(bug.culprit()) ? "as its method" : "as a neighbouring call");
                }
            }
            return "missed: no finding names " + bug.culprit() + ", only "
                    + findings.valueStream()
                            .map(one -> one.path("method").asText())
                            .toList();
        }

        private String judge(JsonNode finding) throws IOException, InterruptedException {
            int bytes = finding.path("bytes").asInt();
            RequestList ordinary = new RequestList(Loopback.origin(port));
            bug.ordinary().accept(ordinary, bytes);
            LaunchOptions server = new LaunchOptions(bug.command(), folder.resolve("server.log"), null);
            double slow;
            double usual;
            try (Target unused = Launch.server(server, Loopback.origin(port), Duration.ofMinutes(1), () -> false)) {
                usual = replay(ordinary.write(folder.resolve("ordinary.http")), ORDINARY_WARM_UP);
                slow = replay(Path.of(finding.path("file").asText()), 15);
            }
            double exponent = finding.at("/growth/exponent").asDouble();
            boolean grows = bug.power() == 0 ? exponent > 0 : Math.abs(exponent - bug.power()) <= NEAR;
            return String.format(
                    Locale.ROOT,
                    "%s: %,d bytes take %.0f ms, %.0f times an ordinary request; exponent %.2f",
                    grows && slow >= SLOWER * usual ? "found" : "missed",
                    bytes,
                    slow,
                    slow / usual,
                    exponent);
        }

        private double replay(Path file, int warmUp) throws IOException, InterruptedException {
            sonde(List.of(), "replay", file, "--json", "--warm-up", warmUp, "--repeat", 7);
            String log = Files.readString(folder.resolve("replay.log"));
            return JSON.readTree(log.substring(log.indexOf('{')))
                    .required("millis")
                    .asDouble();
        }

        private void sonde(List<String> server, String name, Object... flags) throws IOException, InterruptedException {
            List<String> command = checkout.sonde(name, List.of(flags));
            command.addAll(List.of("--url", Loopback.origin(port).toString(), "--allow-writes"));
            if (!server.isEmpty()) {
                command.add("--");
                command.addAll(server);
            }
            Timing.of(command, folder.resolve(name + ".log"));
        }
    }
}
