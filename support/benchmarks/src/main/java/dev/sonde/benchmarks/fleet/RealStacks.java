package dev.sonde.benchmarks.fleet;

import dev.sonde.wire.ClassNames;
import dev.sonde.wire.FleetWire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** The CPU samples of real uploads, as one tree of frames from which simulated uploads draw theirs. */
final class RealStacks {
    /** A stack in a use case, with the outermost frame first, and the innermost method outside the JDK. */
    record Seen(String useCase, List<FleetWire.Method> methods, List<Integer> lines, String blamed) {}

    final Map<Seen, Long> samples = new LinkedHashMap<>();
    private final List<Seen> urn = new ArrayList<>();

    RealStacks(List<FleetWire.Upload> uploads) {
        for (FleetWire.Upload upload : uploads) {
            for (FleetWire.Group group : upload.getGroupsList()) {
                group.getStacksList().stream()
                        .filter(stack -> stack.getKind() == FleetWire.Stack.Kind.CPU)
                        .forEach(stack -> samples.merge(
                                seen(upload, group.getUseCase(), stack.getNode()), stack.getCount(), Long::sum));
            }
        }
        // Nearly all that is outside the application's code is the start-up's compilation.
        samples.keySet().removeIf(seen -> seen.blamed.isEmpty());
        samples.forEach((seen, count) -> urn.addAll(Collections.nCopies(count.intValue(), seen)));
    }

    private static Seen seen(FleetWire.Upload upload, String useCase, int leaf) {
        Deque<FleetWire.Method> methods = new ArrayDeque<>();
        Deque<Integer> lines = new ArrayDeque<>();
        String blamed = "";
        for (int node = leaf; node > 0; node = upload.getFrameParents(node - 1)) {
            FleetWire.Method method = upload.getMethods(upload.getFrameMethods(node - 1));
            methods.push(method);
            lines.push(upload.getFrameLines(node - 1));
            blamed = blamed.isEmpty() && !ClassNames.isPlatform(method.getOwner())
                    ? method.getOwner() + "." + method.getName()
                    : blamed;
        }
        return new Seen(useCase, List.copyOf(methods), List.copyOf(lines), blamed);
    }

    int total() {
        return urn.size();
    }

    Seen draw(SplittableRandom random) {
        return urn.get(random.nextInt(urn.size()));
    }

    /** Adds stacks to an upload, with the frames that they share held once. */
    static final class Tree {
        private final FleetWire.Upload.Builder upload;
        private final Map<Long, Integer> methods = new HashMap<>();
        private final Map<List<Integer>, Integer> nodes = new HashMap<>();

        Tree(FleetWire.Upload.Builder upload) {
            this.upload = upload;
        }

        FleetWire.Stack stack(Seen seen, long count, long intervalNanos) {
            int node = 0;
            for (int i = 0; i < seen.methods.size(); i++) {
                FleetWire.Method method = seen.methods.get(i);
                int index = methods.computeIfAbsent(
                        method.getId(), absent -> upload.addMethods(method).getMethodsCount() - 1);
                node = nodes.computeIfAbsent(
                        List.of(node, index, seen.lines.get(i)),
                        key -> upload.addFrameParents(key.get(0))
                                .addFrameMethods(key.get(1))
                                .addFrameLines(key.get(2))
                                .getFrameParentsCount());
            }
            return FleetWire.Stack.newBuilder()
                    .setNode(node)
                    .setCount(count)
                    .setAmount(count * intervalNanos)
                    .build();
        }
    }
}
