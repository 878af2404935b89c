package dev.sonde.mine.span;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sonde.mine.Sketch;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.graph.GraphReader;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.Support;
import dev.sonde.mine.match.SupportThreshold;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MinerTest {
    private static final Path COMPRESS = Path.of("../../shared/graphs/commons-compress.jsonl.gz");
    private static final SupportThreshold ANY = new SupportThreshold(SupportThreshold.NO_SUPPORT, 1);

    private static List<Frequent.Written> mine(
            List<FlowGraph> graphs, SupportThreshold threshold, int maxEdges, boolean paths, int threads) {
        Corpus corpus = new Corpus(graphs);
        MiningLimits limits = MiningLimits.of(Duration.ofMinutes(2));
        List<Frequent> found = Miner.all(corpus, new MineOptions(threshold, maxEdges, paths, threads), limits);
        assertThat(limits.reached()).isEmpty();
        return found.stream().map(one -> one.written(corpus)).toList();
    }

    private static void assertMatchesTheOracle(
            List<FlowGraph> graphs, int maxEdges, List<SupportThreshold> thresholds) {
        Oracle oracle = new Oracle(graphs, maxEdges);
        for (boolean paths : List.of(false, true)) {
            Map<String, Support> all = oracle.supports(paths);
            for (SupportThreshold threshold : thresholds) {
                Map<String, Support> expected = new HashMap<>(all);
                expected.values()
                        .removeIf(one -> one.graphs() < threshold.graphs()
                                || Math.max(one.weight(), one.frequency()) <= threshold.support());
                // The collector refuses a pattern that comes twice.
                Map<String, Support> found = mine(graphs, threshold, maxEdges, paths, 2).stream()
                        .collect(Collectors.toMap(
                                one -> Oracle.key(one.nodes(), one.edges()), Frequent.Written::support));
                assertThat(found).as("%s, paths %b", threshold, paths).isEqualTo(expected);
            }
        }
    }

    private static FlowGraph random(Random random, int name, int nodes, int edges, List<String> labels) {
        Sketch sketch = new Sketch();
        IntStream.range(0, nodes)
                .forEach(node ->
                        sketch.node(random.nextInt(4) * random.nextInt(9), labels.get(random.nextInt(labels.size()))));
        IntStream.range(0, edges)
                .forEach(edge -> sketch.edge(random.nextInt(nodes), random.nextInt(nodes), random.nextInt(20)));
        return sketch.graph(name);
    }

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void equalsTheOracleOnAttributeSetsCyclesAndSelfLoops(int seed) {
        Random random = new Random(seed);
        List<FlowGraph> graphs = IntStream.range(0, 4)
                .mapToObj(name ->
                        random(random, name, 5, 7, List.of("a", "a", "b", "c", "a b", "a c", name == 0 ? "" : "b")))
                .toList();
        assertMatchesTheOracle(
                graphs,
                4,
                List.of(
                        ANY,
                        new SupportThreshold(0.04, 1),
                        new SupportThreshold(0.15, 1),
                        new SupportThreshold(SupportThreshold.NO_SUPPORT, 2),
                        new SupportThreshold(0.05, 3)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void equalsTheOracleWhereInstancesAreTooManyToList(int seed) {
        Random random = new Random(seed);
        Sketch arms = new Sketch();
        int hub = arms.node(20, "s");
        int join = arms.node(20, "a");
        for (int arm = 0; arm < 6; arm++) {
            int head = arms.node(random.nextInt(9), "a");
            arms.edge(hub, head, random.nextInt(9));
            arms.edge(head, List.of(join, join, head, head - 1).get(random.nextInt(4)), random.nextInt(9));
        }
        List<FlowGraph> graphs = List.of(arms.graph(0), random(random, 1, 6, 18, List.of("a")));
        assertMatchesTheOracle(
                graphs,
                4,
                List.of(ANY, new SupportThreshold(0.1, 1), new SupportThreshold(SupportThreshold.NO_SUPPORT, 2)));
    }

    @Test
    void regularShapesThatColouringCannotTellApartStayApart() {
        List<FlowGraph> graphs = new ArrayList<>();
        for (int stride : List.of(2, 3, 4)) {
            Sketch ring = new Sketch();
            IntStream.range(0, 5).forEach(node -> ring.node(1, "a"));
            for (int node = 0; node < 5; node++) {
                ring.edge(node, (node + 1) % 5, 1);
                ring.edge(node, (node + stride) % 5, 1);
            }
            graphs.add(ring.graph(stride));
        }
        // Strides 2 and 3 give the same ring, numbered the other way round.
        assertThat(mine(graphs, ANY, 10, false, 1))
                .filteredOn(one -> one.edges().size() == 10)
                .extracting(one -> one.support().graphs())
                .containsExactlyInAnyOrder(2, 1);
    }

    @Test
    void aLightNodeOnHeavyEdgesIsNotFrequentAndItsEdgeIs() {
        Sketch sketch = new Sketch();
        sketch.edge(sketch.node(1, "a"), sketch.node(1, "b"), 50);
        sketch.node(98, "c");
        assertThat(mine(List.of(sketch.graph(0)), new SupportThreshold(0.5, 1), 5, false, 1))
                .extracting(Frequent.Written::nodes)
                .containsExactly(List.of(List.of("a"), List.of("b")), List.of(List.of("c")));
    }

    private static FlowGraph switchOf(int arms) {
        Sketch sketch = new Sketch();
        int hub = sketch.node(5, "switch");
        int join = sketch.node(5, "join");
        IntStream.range(0, arms).forEach(arm -> sketch.edge(sketch.after(hub, arm % 7, "arm"), join, 1 + arm % 3));
        return sketch.graph(arms);
    }

    @Test
    void aSwitchOfDozensOfAlikeArmsIsMinedWhole() {
        List<Frequent.Written> found = mine(
                List.of(switchOf(40), switchOf(12)),
                new SupportThreshold(SupportThreshold.NO_SUPPORT, 2),
                99,
                false,
                2);
        assertThat(found.stream().mapToInt(one -> one.edges().size()).max()).hasValue(24);
        // Three nodes, fans of 1 to 12 arms from either end, and each way to have at most 12 arms of which one reaches
        // both.
        assertThat(found).hasSize(3 + 2 * 12 + 14 * 13 * 12 / 6);
    }

    @Test
    void thousandsOfAlikeInstructionsAreOnePatternForEachLength() {
        Sketch sketch = new Sketch();
        sketch.node(1, "store");
        IntStream.range(0, 20_000).forEach(last -> sketch.after(last, 1, "store"));
        assertThat(mine(List.of(sketch.graph(0)), new SupportThreshold(0.5, 1), 20, false, 1))
                .hasSize(21);
    }

    @ParameterizedTest
    @CsvSource({"200,89,31140,4", "50,764,90650,12", "20,2977,153789,14", "10,8158,221745,20"})
    void meetsTheKnownCountsWithAnyNumberOfThreads(int minGraphs, int patterns, int sumOfGraphs, int mostEdges) {
        assumeTrue(Files.exists(COMPRESS), "The shared graphs are not beside this checkout.");
        List<FlowGraph> graphs = GraphReader.read(COMPRESS);
        SupportThreshold threshold = new SupportThreshold(SupportThreshold.NO_SUPPORT, minGraphs);
        List<Frequent.Written> all = mine(graphs, threshold, Integer.MAX_VALUE, false, 1);
        List<Frequent.Written> found =
                all.stream().filter(one -> !one.edges().isEmpty()).toList();
        assertThat(found).hasSize(patterns);
        assertThat(found.stream().mapToInt(one -> one.support().graphs()).sum()).isEqualTo(sumOfGraphs);
        assertThat(found.stream().mapToInt(one -> one.edges().size()).max()).hasValue(mostEdges);
        assertThat(mine(graphs, threshold, Integer.MAX_VALUE, false, 3)).isEqualTo(all);
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "memory"})
    void aLimitEndsItWithWhatItHas(String limit) {
        Corpus corpus = new Corpus(List.of(switchOf(40)));
        AtomicLong millis = new AtomicLong();
        MiningLimits limits = new MiningLimits(
                Duration.ofSeconds(limit.equals("time") ? 1 : 9),
                () -> millis.incrementAndGet() * 1_000_000,
                () -> millis.get() > 2000);
        assertThat(Miner.all(corpus, new MineOptions(ANY, 99, false, 1), limits))
                .hasSizeBetween(4, 2000);
        assertThat(limits.reached()).hasValue(limit);
        assertThat(limits.warnings()).singleElement().asString().contains("incomplete", limit);
    }
}
