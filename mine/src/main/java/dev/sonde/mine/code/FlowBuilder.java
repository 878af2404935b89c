package dev.sonde.mine.code;

import dev.sonde.common.Amounts;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Stack;
import dev.sonde.profile.format.RepeatableProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Makes a graph of each included method that ran. A sample is charged to its innermost included frame. */
final class FlowBuilder {
    private static final double WORTH_A_WARNING = 0.05;
    private static final int FEW_SAMPLES = 500;

    private final RepeatableProfile source;
    private final Flow.Options options;
    private final Map<Method, InstructionProfile> instructionsByMethod = new HashMap<>();
    private final Map<Event, Double> totals = new HashMap<>();
    private long charged;
    private long misplaced;
    private long outside;

    FlowBuilder(RepeatableProfile source, Flow.Options options) {
        this.source = source;
        this.options = options;
    }

    /** Empty if no method that ran has code. */
    Optional<Flow> build() {
        try (ClassPath classPath = new ClassPath(options.classPath())) {
            FlowProfile profile = new FlowProfile();
            ProfileInfo info = source.read(profile);
            if (!List.of("sonde", "jfr").contains(info.format())) {
                throw new InputException(source.file() + " is a " + info.format() + " profile, which does not say which"
                        + " instruction ran. Record with sonde record " + Setting.FLOW + ", or give a JFR file with "
                        + Setting.CLASSPATH + ".");
            }
            if (info.events().isEmpty()) {
                return Optional.empty();
            }
            Event event = event(info);
            MethodBodies bodies = new MethodBodies(profile.classFiles, classPath, options.includes());
            CodeScope scope = CodeScope.of(info).including(options.includes());
            profile.samples.forEach((key, sum) -> charge(key, sum, key.event().equals(event), bodies, scope));
            if (info.lostCounts()) {
                profile.counts.clear();
            }
            profile.counts.forEach((key, count) -> instructions(key.method(), bodies)
                    .ifPresent(instructions -> instructions.counts.add(key.times(count))));
            if (instructionsByMethod.isEmpty()) {
                return Optional.empty();
            }
            Flow flow = new Flow(graphs(), event, charged, List.of());
            return Optional.of(new Flow(flow.graphs(), event, charged, warnings(info, flow, bodies)));
        }
    }

    private Event event(ProfileInfo info) {
        String name = options.event();
        Optional<Event> named = info.events().stream()
                .filter(one -> one.name().equalsIgnoreCase(name == null ? Event.CPU.name() : name.strip()))
                .findFirst();
        if (named.isEmpty() && name != null) {
            throw new InputException(source.file() + " has no event named '" + name + "'. It has "
                    + info.events().stream().map(Event::name).collect(Collectors.joining(", ")) + ".");
        }
        return named.orElse(info.events().get(0));
    }

    private Optional<InstructionProfile> instructions(Method method, MethodBodies bodies) {
        return Optional.ofNullable(bodies.of(method))
                .map(body -> instructionsByMethod.computeIfAbsent(method, absent -> new InstructionProfile(body)));
    }

    private void charge(
            FlowProfile.Key key, FlowProfile.Sum sum, boolean weighs, MethodBodies bodies, CodeScope scope) {
        totals.merge(key.event(), sum.value(), Double::sum);
        Stack withCode = new Stack(key.stack().frames().stream()
                .filter(frame -> instructions(frame.method(), bodies).isPresent())
                .toList());
        Frame frame = scope.blamedOrLeaf(withCode).orElse(null);
        if (frame == null) {
            outside += weighs && isJava(key.stack()) ? sum.samples() : 0;
            return;
        }
        InstructionProfile instructions = instructions(frame.method(), bodies).orElseThrow();
        int exact = instructions.body.at(frame);
        int at = exact < 0 ? instructions.body.near(frame) : exact;
        if (weighs) {
            instructions.weigh(at, frame.type(), sum.value());
            charged += sum.samples();
            misplaced += exact < 0 ? sum.samples() : 0;
        } else if (!List.of(Event.CPU, Event.WALL).contains(key.event())) {
            instructions.see(at, key.event(), sum);
        }
    }

    private static boolean isJava(Stack stack) {
        return stack.frames().stream()
                .anyMatch(frame -> frame.method().signature().startsWith("(") && frame.type() != FrameType.NATIVE);
    }

    private List<FlowGraph> graphs() {
        Map<List<String>, List<String>> lists = new HashMap<>();
        UnaryOperator<List<String>> shared = list -> lists.computeIfAbsent(list, List::copyOf);
        Map<Method, FlowGraph> graphs = new TreeMap<>();
        instructionsByMethod.forEach((method, instructions) -> {
            if (!instructions.counts.isEmpty()) {
                graphs.put(method, instructions.graph(method, totals, 0, shared));
            }
        });
        double weight = graphs.values().stream().mapToDouble(FlowGraph::weight).sum();
        double frequency = graphs.values().stream()
                .flatMap(graph -> graph.edges().stream())
                .mapToDouble(FlowGraph.Edge::frequency)
                .sum();
        // Estimated frequencies get the same ratio to weight as the counted ones, so that both kinds can be added up.
        double frequencyPerWeight = weight > 0 && frequency > 0 ? frequency / weight : 1;
        instructionsByMethod.forEach((method, instructions) -> graphs.computeIfAbsent(
                method, absent -> instructions.graph(method, totals, frequencyPerWeight, shared)));
        return List.copyOf(graphs.values());
    }

    private List<String> warnings(ProfileInfo info, Flow flow, MethodBodies bodies) {
        List<String> warnings = new ArrayList<>(info.warnings());
        if (charged < FEW_SAMPLES) {
            warnings.add("There is too little data: " + charged
                    + " samples in included code. Record until there are about " + 4 * FEW_SAMPLES + ".");
        }
        if (flow.estimatedShare() > WORTH_A_WARNING) {
            warnings.add(Amounts.percent(flow.estimatedShare())
                    + " of the weight is in methods that were not counted, so their"
                    + " frequencies are estimated from samples.");
        }
        if (misplaced > WORTH_A_WARNING * (double) charged) {
            warnings.add(Amounts.percent((double) misplaced / (double) charged)
                    + " of the samples do not fit the bytecode, and"
                    + " were placed by their lines. The classes differ from those that ran, or were woven.");
        }
        if (outside > WORTH_A_WARNING * (double) (charged + outside)) {
            warnings.add(Amounts.percent((double) outside / (double) (charged + outside))
                    + " of the samples in Java code have no included frame, and are in no graph. Check "
                    + Setting.INCLUDE + ".");
        }
        if (!bodies.unreadable.isEmpty()) {
            warnings.add(bodies.unreadable.size() + " class files are damaged or of a later Java, such as that of "
                    + bodies.unreadable.iterator().next() + ". Their time is charged to their callers.");
        }
        return warnings;
    }
}
