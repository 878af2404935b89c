package dev.sonde.core.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Relates causes to the code around them: cost that only moved there, and causes that are one. */
final class Neighbours {
    /** The t from which a neighbour's opposite change is believed. It is low, because the neighbour is given. */
    private static final double EVIDENT = 1.5;
    /** The least size of a method's own change, relative to the change beneath it, at which the two are one cause. */
    private static final double COMPARABLE = 0.25;

    private final UseCaseRuns runs;
    private final Paths paths;
    private final BitSet reference;

    Neighbours(UseCaseRuns runs, BitSet reference) {
        this.runs = runs;
        this.paths = runs.paths;
        this.reference = reference;
    }

    /** The cause together with the paths that its cost may have come from or gone to, if they explain much of it. */
    Cause net(Cause cause) {
        double change = contrast(cause.paths()).change();
        BitSet opposite = new BitSet();
        for (BitSet neighbour : neighbours(cause)) {
            Contrast other = contrast(Paths.without(neighbour, cause.paths()));
            // Extracting a method is so common that a new one has to prove more than a move.
            if (other.change() * change < 0 && (paths.isStandIn(cause.method()) || other.t() >= EVIDENT)) {
                opposite.or(neighbour);
            }
        }
        BitSet union = Paths.either(cause.paths(), opposite);
        return contrast(union).change() / change > 0.6
                ? cause
                : new Cause(cause.method(), cause.self(), union, cause.through());
    }

    private List<BitSet> neighbours(Cause cause) {
        int method = cause.method();
        List<BitSet> neighbours = new ArrayList<>();
        Set<Integer> callees = paths.byCallee(method, paths.through(method)).keySet();
        String unnumbered = unnumbered(method);
        for (int caller : paths.byCaller(method, cause.paths()).keySet()) {
            if (caller == Paths.NONE) {
                continue;
            }
            BitSet inlined = new BitSet();
            paths.byCallee(caller, paths.through(caller)).forEach((sibling, set) -> {
                if (sibling == Paths.NONE || callees.contains(sibling)) {
                    inlined.or(set);
                } else if (paths.isStandIn(sibling) || unnumbered(sibling).equals(unnumbered)) {
                    neighbours.add(set);
                }
            });
            neighbours.add(inlined);
            if (paths.isStandIn(method)) {
                neighbours.addAll(renumbered(method, caller));
            }
        }
        // Its own cost can trade places with a callee, and so can what is left of it after other causes.
        neighbours.addAll(paths.byCallee(method, Paths.without(paths.through(method), cause.paths()))
                .values());
        return neighbours;
    }

    private List<BitSet> renumbered(int standIn, int caller) {
        List<String> names = paths.stoodFor(standIn).keySet().stream()
                .map(Neighbours::unnumbered)
                .toList();
        return paths.byCallee(caller, paths.through(caller)).entrySet().stream()
                .filter(sibling -> names.contains(unnumbered(sibling.getKey())))
                .map(Map.Entry::getValue)
                .toList();
    }

    private String unnumbered(int method) {
        return unnumbered(paths.name(method));
    }

    /** The compiler numbers lambdas and anonymous classes in order, so a new one renames those after it. */
    private static String unnumbered(String name) {
        return name.replaceAll("\\$\\d+", "\\$");
    }

    /** Where a method's own cost and its callees' changed together, the change starts in that method. */
    List<Cause> merge(List<Cause> causes) {
        List<Cause> merged = new ArrayList<>(causes);
        for (Cause upper : causes) {
            if (!upper.self() || !merged.contains(upper)) {
                continue;
            }
            double own = contrast(upper.paths()).change();
            BitSet set = upper.paths();
            List<Integer> through = new ArrayList<>();
            for (Cause lower : List.copyOf(merged)) {
                double change = contrast(lower.paths()).change();
                if (lower.method() != upper.method()
                        && own / change >= COMPARABLE
                        && contrast(closeBeneath(upper.method(), lower)).change() / change >= 0.7) {
                    merged.remove(lower);
                    set = Paths.either(set, lower.paths());
                    through.add(lower.method());
                    through.addAll(lower.through());
                }
            }
            merged.set(merged.indexOf(upper), new Cause(upper.method(), true, set, through));
        }
        return merged;
    }

    /** The cause's paths in branches of the method that changed for no other reason, and not in a corner only. */
    private BitSet closeBeneath(int method, Cause lower) {
        BitSet beneath = new BitSet();
        paths.byCallee(method, paths.through(method)).forEach((callee, branch) -> {
            BitSet shared = Paths.both(branch, lower.paths());
            if (callee != Paths.NONE
                    && paths.samples(shared).total() >= paths.samples(branch).total() / 2) {
                beneath.or(shared);
            }
        });
        return beneath;
    }

    private Contrast contrast(BitSet set) {
        return runs.contrast(set, reference);
    }
}
