package dev.sonde.profile.summary;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Unowned;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Collects the {@link Neighbours} of one method, and passes the profile on unchanged. */
public final class Focus implements ProfileSink {
    private static final int MAX_SUGGESTIONS = 8;

    private final String typed;
    private final String wanted;
    private final ProfileSink next;
    private final Map<Method, Boolean> matches = new HashMap<>();
    private final Map<Event, OfEvent> byEvent = new HashMap<>();

    private static final class Around {
        final WeightsByKey<String> callers = new WeightsByKey<>();
        final WeightsByKey<String> callees = new WeightsByKey<>();
        final WeightsByKey<Integer> lines = new WeightsByKey<>();
        long lastStack;
    }

    private final class OfEvent {
        /** A short name may fit several methods, which is known only at the end. */
        final Map<String, Around> candidates = new HashMap<>();

        final StackBatch batch = new StackBatch(this::add);
        private long stacks;

        private void add(Stack stack, Weight weight) {
            stacks++;
            List<Frame> frames = stack.frames();
            for (int i = 0; i < frames.size(); i++) {
                Frame frame = frames.get(i);
                if (!matches.computeIfAbsent(frame.method(), method -> fits(method.qualifiedName()))) {
                    continue;
                }
                Around around = candidates.computeIfAbsent(frame.method().qualifiedName(), name -> new Around());
                if (around.lastStack != stacks) {
                    around.lastStack = stacks;
                    List.of(around.callers, around.callees, around.lines).forEach(WeightsByKey::nextStack);
                }
                if (i + 1 < frames.size()) {
                    around.callers.add(frames.get(i + 1).method().qualifiedName(), false, weight);
                }
                if (i > 0) {
                    around.callees.add(frames.get(i - 1).method().qualifiedName(), false, weight);
                }
                if (frame.line() > 0) {
                    around.lines.add(frame.line(), i == 0, weight);
                }
            }
        }
    }

    /** The name may lack its package or class, and have {@code #}, {@code ::} or {@code /} for a dot. */
    public Focus(String method, ProfileSink next) {
        typed = method.strip();
        wanted = plain(typed.replaceFirst("\\(\\)$", ""));
        this.next = next;
    }

    private static String plain(String name) {
        return name.replace("::", ".").replace('#', '.').replace('/', '.').toLowerCase(Locale.ROOT);
    }

    private boolean fits(String name) {
        return name.equals(typed) || ("." + plain(name)).endsWith("." + wanted);
    }

    @Override
    public void sample(Sample sample) {
        byEvent.computeIfAbsent(sample.event(), event -> new OfEvent()).batch.add(sample);
        next.sample(sample);
    }

    @Override
    public void scope(CodeScope scope) {
        next.scope(scope);
    }

    @Override
    public void operations(Operations operations) {
        next.operations(operations);
    }

    @Override
    public void spending(Spending spending) {
        next.spending(spending);
    }

    @Override
    public void outcomes(Outcomes outcomes) {
        next.outcomes(outcomes);
    }

    @Override
    public void unowned(Unowned unowned) {
        next.unowned(unowned);
    }

    @Override
    public void calls(Calls calls) {
        next.calls(calls);
    }

    @Override
    public void mark(Mark mark) {
        next.mark(mark);
    }

    /** Fails unless the name fits exactly one of the summary's methods. */
    public Neighbours neighbours(Summary summary) {
        String name = resolve(summary);
        OfEvent sums = byEvent.getOrDefault(summary.event(), new OfEvent());
        sums.batch.flush();
        Around around = sums.candidates.getOrDefault(name, new Around());
        List<Neighbours.Line> lines = around.lines.byKey.entrySet().stream()
                .map(line -> new Neighbours.Line(
                        line.getKey(),
                        line.getValue().self.value(),
                        line.getValue().inclusive.value()))
                .sorted(Comparator.comparingDouble(Neighbours.Line::inclusive)
                        .reversed()
                        .thenComparingInt(Neighbours.Line::line))
                .toList();
        return new Neighbours(name, edges(around.callers), edges(around.callees), lines);
    }

    private String resolve(Summary summary) {
        if (!names(summary, typed::equals).isEmpty()) {
            return typed;
        }
        List<String> fitting = names(summary, this::fits);
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        if (!fitting.isEmpty()) {
            throw new InputException(
                    "'" + typed + "' fits several methods. Name one in full: " + String.join(", ", fitting) + ".");
        }
        String last = wanted.substring(wanted.lastIndexOf('.') + 1);
        List<String> similar = names(summary, name -> plain(name).contains(last));
        throw new InputException(
                "No method '" + typed + "' has " + summary.event().name() + " samples or calls here. "
                        + (similar.isEmpty()
                                ? "Leave out " + Setting.METHOD + " to list those that do."
                                : "Similar names: " + String.join(", ", similar) + "."));
    }

    private static List<String> names(Summary summary, Predicate<String> test) {
        return summary.methods().stream()
                .map(cost -> cost.method().qualifiedName())
                .filter(test)
                .distinct()
                .limit(MAX_SUGGESTIONS)
                .toList();
    }

    private static List<Neighbours.Edge> edges(WeightsByKey<String> shares) {
        return shares.byKey.entrySet().stream()
                .map(edge -> new Neighbours.Edge(
                        edge.getKey(), edge.getValue().inclusive.value()))
                .sorted(Comparator.comparingDouble(Neighbours.Edge::cost)
                        .reversed()
                        .thenComparing(Neighbours.Edge::method))
                .toList();
    }
}
