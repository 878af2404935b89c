package dev.sonde.benchmarks.growth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.MavenJars;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.tools.ToolProvider;

/** How often {@code search --method} finds two real bugs, and whether the test that it writes tells the fix from the bug. */
public final class MethodsBenchmark implements Benchmark {
    private static final String READER = """
            import com.fasterxml.jackson.core.*;
            public class Prices {
                static final JsonFactory JSON = new JsonFactory();
                public static int read(byte[] document) throws Exception {
                    int positive = 0;
                    try (JsonParser parser = JSON.createParser(document)) {
                        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                            positive += token.isNumeric() && parser.getDecimalValue().signum() > 0 ? 1 : 0;
                        }
                    }
                    return positive;
                }
            }""";

    @Override
    public String usage() {
        return "[SEEDS]: searches of commonmark's and Jackson's parsers, a minute each (default: 5 seeds)";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out)
            throws IOException, InterruptedException {
        Path folder = checkout.cache("methods");
        MavenJars jars = new MavenJars(folder);
        Path slow = jars.fetch(new MavenJars.Artifact("org.commonmark", "commonmark", "0.29.0"));
        Path fixed = jars.fetch(new MavenJars.Artifact("org.commonmark", "commonmark", "0.30.0"));
        Path jackson = jars.fetch(new MavenJars.Artifact("com.fasterxml.jackson.core", "jackson-core", "2.12.7"));
        Path junit =
                jars.fetch(new MavenJars.Artifact("org.junit.platform", "junit-platform-console-standalone", "1.11.4"));
        Path classes = Files.createDirectories(folder.resolve("classes"));
        ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-cp",
                        jackson.toString(),
                        Files.writeString(classes.resolve("Prices.java"), READER)
                                .toString());
        Path texts = seeds(
                folder.resolve("texts"),
                "# Notes\n\nSome *plain* text.\n",
                "If a < b then swap them.\n",
                "- milk\n- eggs\n");
        Path documents = seeds(folder.resolve("documents"), "{\"name\":\"lamp\",\"price\":19.99}", "[1.5,2.25]");

        int seeds = arguments.isEmpty() ? 5 : Integer.parseInt(arguments.get(0));
        int markdown = 0;
        int told = 0;
        int decimals = 0;
        for (int seed = 1; seed <= seeds; seed++) {
            Optional<Path> test = search(
                    checkout,
                    "org.commonmark.parser.Parser.parse",
                    slow.toString(),
                    texts,
                    seed,
                    "AutolinkInlineParser.tryParse");
            markdown += test.isPresent() ? 1 : 0;
            told += test.isPresent()
                            && !GeneratedTest.passes(test.get(), List.of(slow, junit))
                            && GeneratedTest.passes(test.get(), List.of(fixed, junit))
                    ? 1
                    : 0;
            decimals += search(
                                    checkout,
                                    "Prices.read",
                                    classes + File.pathSeparator + jackson,
                                    documents,
                                    seed,
                                    "NumberInput.parseBigDecimal")
                            .isPresent()
                    ? 1
                    : 0;
            out.printf(
                    "Of %d seeds: commonmark %d, with %d tests that fail on 0.29.0 and pass on 0.30.0; Jackson %d%n",
                    seed, markdown, told, decimals);
        }
        return Math.min(told, decimals) >= 0.8 * seeds;
    }

    private static Path seeds(Path folder, String... contents) throws IOException {
        Files.createDirectories(folder);
        for (int i = 0; i < contents.length; i++) {
            Files.writeString(folder.resolve("seed" + i), contents[i]);
        }
        return folder;
    }

    /** The test of the first finding that names the culprit: as its method, its caller or a call beneath it. */
    private static Optional<Path> search(
            Checkout checkout, String method, String classPath, Path seeds, int seed, String culprit)
            throws IOException, InterruptedException {
        Path found = Path.of(seeds + "-found-" + seed);
        JsonNode result = checkout.json(
                Path.of(found + ".log"),
                "search",
                "--method",
                method,
                "--classpath",
                classPath,
                "--seeds",
                seeds,
                "--max-size",
                "256KB",
                "--seed",
                seed,
                "--out",
                found);
        return result.path("findings")
                .valueStream()
                .filter(one -> (one.path("method").toString() + one.at("/caller/method") + one.path("through"))
                        .contains(culprit))
                .map(one -> Path.of(one.path("test").asText()))
                .findFirst();
    }
}
