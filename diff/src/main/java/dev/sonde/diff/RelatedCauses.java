package dev.sonde.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Looks at the code around a cause: for cost that only moved there, and for causes that should be reported as one. */
final class RelatedCauses {
    /**
     * The t from which a neighbour's opposite change is believed. It is low, because only a few neighbours are tested.
     */
    private static final double EVIDENT = 1.5;
    /** The least size of a method's own change, relative to the change beneath it, at which the two are one cause. */
    private static final double COMPARABLE = 0.25;

    private final Paths paths;
    private final Function<BitSet, ReferenceTest> contrasts;

    RelatedCauses(Paths paths, Function<BitSet, ReferenceTest> contrasts) {
        this.paths = paths;
        this.contrasts = contrasts;
    }

    /** Measures changes against paths that are taken as unchanged. */
    static RelatedCauses against(UseCaseRuns runs, BitSet reference) {
        return new RelatedCauses(runs.paths, set -> runs.contrast(set, reference));
    }

    /** The cause together with the paths that its cost may have come from or gone to, if they explain much of it. */
    ChangedPaths net(ChangedPaths cause) {
        double change = contrast(cause.paths()).change();
        BitSet opposite = new BitSet();
        for (BitSet neighbour : neighbours(cause)) {
            ReferenceTest other = contrast(Paths.without(neighbour, cause.paths()));
            // Methods are extracted so often that, for a new method, any opposite change nearby counts as a move.
            if (other.change() * change < 0 && (paths.isPlaceholder(cause.method()) || other.t() >= EVIDENT)) {
                opposite.or(neighbour);
            }
        }
        BitSet union = Paths.either(cause.paths(), opposite);
        return contrast(union).change() / change > 0.6
                ? cause
                : new ChangedPaths(cause.method(), cause.self(), union, cause.through());
    }

    private List<BitSet> neighbours(ChangedPaths cause) {
        int method = cause.method();
        List<BitSet> neighbours = new ArrayList<>();
        paths.byCaller(method, cause.paths()).forEach((caller, through) -> {
            if (caller != Paths.NONE) {
                // No more can have moved from a caller than arrived through it, give or take the noise.
                double most = 3 * Math.abs(contrast(through).change());
                beside(method, caller).stream()
                        .filter(set -> Math.abs(contrast(set).change()) <= most)
                        .forEach(neighbours::add);
            }
        });
        // A method's own cost can trade places with its callees', but not with its own cost for other callers.
        Set<Integer> inCause = paths.byCallee(method, cause.paths()).keySet();
        paths.byCallee(method, paths.through(method)).forEach((callee, set) -> {
            if (!inCause.contains(callee)) {
                neighbours.add(set);
            }
        });
        // The exception is a caller that exists on one side only, since it may have taken over the call.
        BitSet rerouted = paths.beneathPlaceholder(method);
        neighbours.add(cause.self() ? Paths.both(rerouted, paths.endingIn(method)) : rerouted);
        return neighbours;
    }

    /** Where the method's work would be in one caller if it were inlined, or had another name. */
    private List<BitSet> beside(int method, int caller) {
        Set<Integer> callees = paths.byCallee(method, paths.through(method)).keySet();
        List<String> names = paths.isPlaceholder(method)
                ? paths.placeholderMethods(method).keySet().stream()
                        .map(RelatedCauses::unnumbered)
                        .toList()
                : List.of(unnumbered(paths.name(method)));
        BitSet inlined = new BitSet();
        List<BitSet> places = new ArrayList<>(List.of(inlined));
        paths.byCallee(caller, paths.through(caller)).forEach((sibling, set) -> {
            if (sibling == Paths.NONE || callees.contains(sibling)) {
                inlined.or(set);
            } else if (sibling != method
                    && (paths.isPlaceholder(sibling) || names.contains(unnumbered(paths.name(sibling))))) {
                places.add(set);
            }
        });
        return places;
    }

    /** The compiler numbers lambdas and anonymous classes in order, so a new one renames those after it. */
    private static String unnumbered(String name) {
        return name.replaceAll("\\$\\d+", "\\$");
    }

    /** Where a method's own cost and its callees' changed together, the change starts in that method. */
    List<ChangedPaths> merge(List<ChangedPaths> causes) {
        List<ChangedPaths> merged = new ArrayList<>(causes);
        for (ChangedPaths upper : causes) {
            if (!upper.self() || !merged.contains(upper)) {
                continue;
            }
            double own = contrast(upper.paths()).change();
            BitSet set = upper.paths();
            List<Integer> through = new ArrayList<>();
            for (ChangedPaths lower : List.copyOf(merged)) {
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
            merged.set(merged.indexOf(upper), new ChangedPaths(upper.method(), true, set, through));
        }
        return merged;
    }

    /** The lower cause's paths in those callees of the method where they hold at least half of the samples. */
    private BitSet closeBeneath(int method, ChangedPaths lower) {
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

    private ReferenceTest contrast(BitSet set) {
        return contrasts.apply(set);
    }
}
