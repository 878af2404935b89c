package dev.sonde.mine.finding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.mine.Sketch;
import dev.sonde.mine.graph.BasicBlocks;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.SupportThreshold;
import dev.sonde.mine.span.MineOptions;
import dev.sonde.mine.span.MiningLimits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CostlyPatternsTest {
    private final Random random = new Random(1);

    /** Ordinary code: loads, and calls of which one in ten is costly. */
    private int filler(Sketch sketch, int from) {
        int last = from;
        for (int i = 0; i < 8; i++) {
            last = sketch.after(last, 0, "load");
            last = random.nextBoolean()
                    ? sketch.after(last, random.nextInt(10) == 0 ? 40 : 0, "call callee:f" + random.nextInt(3000))
                    : sketch.after(last, random.nextInt(2), "op" + random.nextInt(8));
        }
        return last;
    }

    /** A hundred methods, each with the idiom in its middle. The idiom takes the node before it, and returns its last. */
    private List<FlowGraph> program(BiFunction<Sketch, Integer, Integer> idiom) {
        return IntStream.range(0, 100)
                .mapToObj(name -> {
                    Sketch sketch = new Sketch();
                    filler(sketch, idiom.apply(sketch, filler(sketch, sketch.node(0, "entry"))));
                    return sketch.graph(name);
                })
                .toList();
    }

    private static CostlyPatterns find(List<FlowGraph> graphs, boolean paths, int threads) {
        MineOptions options = new MineOptions(
                new SupportThreshold(SupportThreshold.NO_SUPPORT, 1), CostlyPatterns.USUAL_EDGES, paths, threads);
        return CostlyPatterns.of(new Corpus(graphs), options, MiningLimits.of(Duration.ofMinutes(1)), 10, 3);
    }

    private static int diamond(Sketch sketch, int from) {
        int test = sketch.after(sketch.after(from, 6, "call callee:test"), 0, "branch");
        int join = sketch.after(sketch.after(test, 4, "call callee:yes"), 0, "store");
        sketch.edge(sketch.after(test, 2, "call callee:no"), join, 1);
        return join;
    }

    @Test
    void anIdiomIsFoundWholeAndOnceAndCommonCallsArePassedOver() {
        List<FlowGraph> graphs = program(CostlyPatternsTest::diamond);
        CostlyPatterns findings = find(graphs, false, 1);

        assertThat(findings.costly()).isTrue();
        assertThat(findings.list()).hasSize(1);
        CostlyPattern idiom = findings.list().get(0);
        assertThat(idiom.words()).containsExactlyInAnyOrder("call test", "branch", "call yes", "call no", "store");
        assertThat(idiom.pattern().edges()).hasSize(5);
        assertThat(idiom.pattern().support().graphs()).isEqualTo(100);
        assertThat(idiom.share())
                .isCloseTo(1200 / graphs.stream().mapToDouble(FlowGraph::weight).sum(), within(1e-9));
        assertThat(idiom.instances()).hasSize(3).allMatch(one -> one.line() == 17);
        assertThat(idiom.hint()).isEmpty();
        assertThat(find(graphs, false, 3)).isEqualTo(findings);
    }

    @Test
    void pathsHaveNoBranch() {
        assertThat(find(program(CostlyPatternsTest::diamond), true, 1).list())
                .isNotEmpty()
                .allMatch(one -> one.pattern().edges().size() == one.words().size() - 1
                        && !one.form().contains("{"));
    }

    @Test
    void aHintFollowsTheFindingAndWhatWasSeenDescribesIt() {
        CostlyPattern found = find(
                        program((sketch, from) ->
                                sketch.after(from, 30, "call callee:java.lang.String.format seen:alloc")),
                        false,
                        1)
                .list()
                .get(0);
        assertThat(found.form()).isEqualTo("call String.format");
        assertThat(found.hint()).contains("parses its format");
        assertThat(found.seen()).isEqualTo(Map.of("alloc", 1.0));
    }

    @Test
    void aCommonInstructionThatIsCostlyInOneSettingIsFoundWithIt() {
        CostlyPatterns findings =
                find(program((sketch, from) -> sketch.after(sketch.after(from, 0, "lock"), 60, "load")), false, 1);
        assertThat(findings.list().get(0).form()).startsWith("lock -> load");
    }

    @Test
    void withEqualWeightsTheRegularPatternsAreShownAsSuch() {
        Sketch sketch = new Sketch();
        int last = sketch.node(1, "entry");
        for (String word : "a b c x a b c y a z".split(" ", -1)) {
            last = sketch.after(last, 1, word);
        }
        CostlyPatterns findings = find(List.of(sketch.graph(1), sketch.graph(2), sketch.graph(3)), false, 1);
        assertThat(findings.costly()).isFalse();
        assertThat(findings.list().get(0).form()).contains("a -> b -> c");
        assertThat(findings.warnings()).hasSize(1);
    }

    @Test
    void nearlyEqualBlocksMatchOnlyWithSimilarity() {
        List<FlowGraph> graphs = IntStream.range(0, 40)
                .mapToObj(name -> {
                    Sketch sketch = new Sketch();
                    int start = sketch.node(0, "start" + name);
                    int last = start;
                    for (String word : ("a b c d e f g h i own" + name).split(" ", -1)) {
                        last = sketch.after(last, 5, word);
                    }
                    IntStream.range(0, 9).forEach(arm -> sketch.after(start, 1, "other" + name + "." + arm));
                    return sketch.graph(name);
                })
                .toList();
        assertThat(find(BasicBlocks.of(graphs, 1), false, 1).list()).isEmpty();
        assertThat(find(BasicBlocks.of(graphs, 0.9), false, 1).list()).isEmpty();
        CostlyPattern block = find(BasicBlocks.of(graphs, 0.8), false, 1).list().get(0);
        assertThat(block.pattern().support().graphs()).isEqualTo(40);
        assertThat(block.share()).isCloseTo(50.0 / 59, within(1e-9));
    }
}
