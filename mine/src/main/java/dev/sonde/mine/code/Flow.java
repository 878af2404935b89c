package dev.sonde.mine.code;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.mine.graph.BasicBlocks;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.graph.GraphReader;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.format.RepeatableProfile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Graphs, and what they rest on.
 *
 * @param event what their weights measure, if they come from a profile
 * @param samples behind their weights, or 0 if that is not known
 */
public record Flow(List<FlowGraph> graphs, @Nullable Event event, long samples, List<String> warnings) {
    /**
     * How to read a profile.
     *
     * @param event null for the profile's default
     * @param classPath as for {@code java -cp}
     */
    public record Options(@Nullable String event, List<String> includes, List<String> classPath) {}

    /** Reads graphs as JSON Lines, or builds them from a profile. */
    public static Flow read(Path file, Options options) {
        if (!GraphReader.recognises(file)) {
            return new FlowBuilder(new RepeatableProfile(file, 0), options)
                    .build()
                    .orElseThrow(() -> new InputException(file
                            + " has no bytecode for any included method that ran. Record with sonde record "
                            + Setting.FLOW + ", or give"
                            + " a JFR file with " + Setting.CLASSPATH + "; the JDK's own packages need "
                            + Setting.INCLUDE + "."));
        }
        if (options.event != null || !options.classPath.isEmpty()) {
            throw new InputException(file + " holds finished graphs, so " + Setting.EVENT + " and " + Setting.CLASSPATH
                    + " do not apply. Leave them out.");
        }
        CodeScope included = CodeScope.everything().including(options.includes);
        List<FlowGraph> graphs = GraphReader.read(file).stream()
                .filter(graph -> included.includes(Method.ofNative(graph.name())))
                .toList();
        if (graphs.isEmpty()) {
            throw new InputException(file + " holds no graph"
                    + (options.includes.isEmpty()
                            ? "."
                            : " whose name begins with what " + Setting.INCLUDE + " names."));
        }
        return new Flow(graphs, null, 0, List.of());
    }

    /** The graphs of a recording that holds its own bytecode. */
    public static Optional<Flow> ofRecording(RepeatableProfile recording) {
        return new FlowBuilder(recording, new Options(null, List.of(), List.of())).build();
    }

    public Flow inBlocks(double similarity) {
        return new Flow(BasicBlocks.of(graphs, similarity), event, samples, warnings);
    }

    /** The share of the weight that lies in graphs whose frequencies are estimates. */
    public double estimatedShare() {
        double all = graphs.stream().mapToDouble(FlowGraph::weight).sum();
        double estimated = graphs.stream()
                .filter(FlowGraph::estimated)
                .mapToDouble(FlowGraph::weight)
                .sum();
        return all == 0 ? 0 : estimated / all;
    }
}
