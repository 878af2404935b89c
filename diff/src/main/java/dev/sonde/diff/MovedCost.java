package dev.sonde.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Finds cost that only moved between methods of a use case, as when a method is extracted or renamed. The method that
 * lost the cost and the one that gained it are judged together, so that neither is reported alone, and no path is in
 * two causes.
 */
final class MovedCost {
    /** Another candidate must offset this part of a candidate's change to count as the other end of a move. */
    private static final double TRADED = 0.25;

    /** Candidates that traded cost, and all the paths that took part. */
    private record Group(List<ChangedPaths> members, BitSet paths) {}

    final List<ChangedPaths> causes = new ArrayList<>();
    /** The candidates whose cost only moved. */
    final List<ChangedPaths> moved = new ArrayList<>();
    /** The paths that are taken as unchanged. Those of a move that came to nothing are among them. */
    final BitSet rest;

    private final UseCaseRuns runs;
    /** The paths that are in no candidate. */
    private final BitSet untouched;
    /**
     * Whether those paths have so few samples on both sides that they may be mere start-up, and are no sound reference.
     */
    private final boolean littleUntouched;

    /** @param threshold the p-value up to which what is left of a move is still a cause */
    MovedCost(UseCaseRuns runs, List<ChangedPaths> candidates, double threshold) {
        this.runs = runs;
        untouched = runs.paths.all();
        candidates.forEach(cause -> untouched.andNot(cause.paths()));
        ReplicateCounts left = runs.paths.samples(untouched);
        littleUntouched = left.before() < UseCaseCandidates.LITTLE_REST * runs.methods.total.before()
                && left.after() < UseCaseCandidates.LITTLE_REST * runs.methods.total.after();
        rest = (BitSet) untouched.clone();
        for (Group group : groups(candidates)) {
            ChangedPaths first = group.members.get(0);
            if (group.paths.equals(first.paths())) {
                causes.add(first);
                continue;
            }
            ReferenceTest net = runs.contrast(group.paths, untouched);
            Comparator<ChangedPaths> alongNet = Comparator.comparingDouble(
                    member -> runs.contrast(member.paths(), untouched).change() * net.change());
            ChangedPaths lead = group.members.stream().max(alongNet).orElseThrow();
            boolean keptShare = littleUntouched
                    && runs.contrast(group.paths, runs.paths.all()).pValue() > threshold;
            if (net.pValue() <= threshold
                    && !keptShare
                    && runs.contrast(lead.paths(), untouched).change() * net.change() > 0) {
                causes.add(new ChangedPaths(lead.method(), lead.self(), group.paths, lead.through()));
                rest.andNot(group.paths);
            } else {
                moved.addAll(group.members);
                rest.or(group.paths);
            }
        }
    }

    /** The candidate's paths, and those that it traded cost with. */
    private BitSet reach(ChangedPaths cause) {
        BitSet reach = (BitSet)
                RelatedCauses.against(runs, untouched).net(cause).paths().clone();
        if (littleUntouched) {
            ChangedPaths byShare = new RelatedCauses(runs.paths, runs::byShare).net(cause);
            reach.or(Paths.without(byShare.paths(), untouched));
        }
        return reach;
    }

    /** How much of the candidate's change these paths undo: 1 if all, and less than 0 if they changed the same way. */
    private double offset(ChangedPaths cause, BitSet others) {
        double byRest = -runs.contrast(others, untouched).change()
                / runs.contrast(cause.paths(), untouched).change();
        double byShare =
                -runs.byShare(others).change() / runs.byShare(cause.paths()).change();
        return littleUntouched ? Math.max(byRest, byShare) : byRest;
    }

    /** Whether the other group, of which these paths are the candidate's neighbours, is the other end of its move. */
    private boolean isOtherEnd(ChangedPaths cause, Group own, Group other, BitSet shared) {
        double offset = offset(cause, shared);
        boolean mostOfOther = runs.paths.samples(shared).total()
                >= runs.paths.samples(other.paths).total() / 2;
        boolean balanced = offset(cause, own.paths) > 0;
        return !balanced && (offset >= TRADED || (offset > 0 && mostOfOther));
    }

    private List<Group> groups(List<ChangedPaths> candidates) {
        List<Group> groups = new ArrayList<>();
        candidates.forEach(cause -> groups.add(new Group(
                new ArrayList<>(List.of(cause)), (BitSet) cause.paths().clone())));
        for (ChangedPaths cause : candidates) {
            Group own = groups.stream()
                    .filter(group -> group.members.contains(cause))
                    .findFirst()
                    .orElseThrow();
            BitSet reach = reach(cause);
            // Cost moves to and from new or removed methods most often, so those are tried first.
            List<Group> others = groups.stream()
                    .sorted(Comparator.comparing(group ->
                            group.members.stream().noneMatch(member -> runs.paths.isPlaceholder(member.method()))))
                    .toList();
            for (Group other : others) {
                if (other.equals(own) || !other.paths.intersects(reach)) {
                    continue;
                }
                if (isOtherEnd(cause, own, other, Paths.both(reach, other.paths))) {
                    groups.remove(other);
                    own.members.addAll(other.members);
                    own.paths.or(other.paths);
                } else {
                    reach.andNot(other.paths);
                }
            }
            own.paths.or(reach);
        }
        return groups;
    }
}
