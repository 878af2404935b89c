package dev.sonde.mine.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.mine.Sketch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphFilesTest {
    private static final String LINE = """
            {"name":"m1","nodes":[{"weight":10,"attributes":["a","b"]},{"weight":5,"attributes":["c"]}],\
            "edges":[{"from":0,"to":1,"frequency":7}]}""";

    @TempDir
    Path folder;

    private List<FlowGraph> read(String text, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("graphs"), text, charset);
        assertThat(GraphReader.recognises(file)).isTrue();
        return GraphReader.read(file);
    }

    @Test
    void readsGraphsHoweverTheyWereSaved() throws IOException {
        List<FlowGraph> clean = read(LINE + "\n" + LINE + "\n", UTF_8);
        assertThat(clean).hasSize(2);
        assertThat(clean.get(0).edges()).containsExactly(new FlowGraph.Edge(0, 1, 7));
        for (String text : List.of(
                "\ufeff" + LINE + "\r\n\r\n" + LINE,
                "[\n" + LINE + ",\n" + LINE + ",\n]",
                LINE.replace(",", ",\n  ").repeat(2),
                LINE.replace("nodes", "Nodes").replace("weight", "WEIGHT").repeat(2),
                LINE.replace("10", "\"1e1\"")
                        .replace("[\"a\",\"b\"]", "[\"b\",\"a\",\"b\"],\"more\":{\"x\":[]},\"line\":null")
                        .repeat(2),
                LINE.replace("\"frequency\":7}", "\"frequency\":3},{\"from\":0,\"to\":1,\"frequency\":4}")
                        .repeat(2))) {
            assertThat(read(text, UTF_8)).as(text).isEqualTo(clean);
        }
        assertThat(read(LINE + "\r\n" + LINE, StandardCharsets.UTF_16)).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "to":1 | "to":2 | an edge names node 2, and its graph has 2
            "to":1 | "to":0.5 | to must be a whole number
            10 | -1 | weight must be a number
            10 | "ten" | weight must be a number
            10 | [1] | weight must be a number
            10 | 1e999 | weight must be a number
            "weight":5 | "wieght":5 | a node lacks "weight"
            ["c"] | "c" | attributes must be a list
            "name" | "format":2,"name" | has format 2
            7}]} | 7 | it ends within a graph
            """)
    void namesTheLineAndTheCause(String part, String replacement, String cause) {
        assertThatThrownBy(() -> read(LINE + "\n" + LINE.replace(part, replacement), UTF_8))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 2: ")
                .hasMessageContaining(cause);
    }

    @Test
    void writesWhatItReadsAsVersionOne() throws IOException {
        String text = """
                {"format":1,"name":"a.B.c","signature":"()V","file":"B.java","estimated":true,"nodes":[{"weight":0.5,\
                "attributes":["goto"],"line":3,"text":"goto"}],"edges":[{"from":0,"to":0,"frequency":12000000000}]}
                """.repeat(2);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        GraphWriter.write(read(text, UTF_8), out);
        assertThat(out.toString(UTF_8)).isEqualTo(text);
    }

    @Test
    void blocksKeepTheWeightAndTheEdgesBetweenThem() {
        Sketch sketch = new Sketch();
        int head = sketch.after(sketch.node(1, "load"), 2, "load loop:1");
        int test = sketch.after(sketch.after(head, 8, "call callee:f loop:1"), 1, "branch loop:1");
        sketch.edge(test, head, 9);
        sketch.after(test, 0, "load");
        FlowGraph blocks = BasicBlocks.of(List.of(sketch.graph(0)), 1).get(0);

        assertThat(blocks.nodes()).extracting(FlowGraph.Node::weight).containsExactly(1.0, 11.0, 0.0);
        assertThat(blocks.nodes())
                .extracting(FlowGraph.Node::attributes)
                .containsExactly(List.of("block:1"), List.of("block:2", "callee:f", "loop:1"), List.of("block:1"));
        assertThat(blocks.nodes().get(1).line()).isEqualTo(2);
        assertThat(blocks.edges())
                .containsExactly(new FlowGraph.Edge(0, 1, 1), new FlowGraph.Edge(1, 1, 9), new FlowGraph.Edge(1, 2, 1));
    }
}
