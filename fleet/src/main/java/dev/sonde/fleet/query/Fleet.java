package dev.sonde.fleet.query;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffOptions;
import dev.sonde.fleet.store.DataFolder;
import dev.sonde.fleet.store.Segment;
import dev.sonde.fleet.store.SegmentTable;
import dev.sonde.fleet.store.SetAside;
import dev.sonde.fleet.store.Store;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The questions that a collector answers, about the segments that were there when this was made. */
public final class Fleet implements AutoCloseable {
    private final List<SegmentQueries> openQueries = new ArrayList<>();
    private final Store store;
    private final List<SetAside> setAside;
    private final List<Segment> segments;
    private final long deadlineNanos;
    private boolean foundDamage;

    public Fleet(Store store) throws IOException {
        this.store = store;
        DataFolder.Contents contents = store.contents();
        segments = contents.live();
        setAside = contents.setAside();
        deadlineNanos = System.nanoTime() + store.options().queryLimit().toNanos();
    }

    /** Sentences on what is left out of the answers about an application, or about any if it is null. */
    public List<String> missing(@Nullable String app) {
        return SetAside.sentences(setAside, app);
    }

    /** Whether a question failed on a damaged segment. A new {@code Fleet} leaves that out. */
    public boolean foundDamage() {
        return foundDamage;
    }

    public List<Release> releases() {
        return Release.of(segments);
    }

    /** Oldest first, and never empty. */
    public List<String> releasesOf(String app) {
        List<Release> all = releases();
        List<String> own = all.stream()
                .filter(release -> release.app().equals(app))
                .map(Release::release)
                .toList();
        if (own.isEmpty()) {
            throw unknown(
                    "The collector has no application '" + app + "'",
                    all.stream().map(Release::app).toList());
        }
        return own;
    }

    public Top top(UploadScope scope, @Nullable String event, Top.Order order, int limit) {
        return Top.of(read(scope), event, order, limit);
    }

    public List<FleetUseCase> useCases(UploadScope scope, @Nullable String event) {
        SegmentQueries queries = read(scope);
        DataBasis.of(queries);
        List<FleetUseCase.Cost> costs = FleetUseCase.costs(queries);
        return FleetUseCase.of(
                queries, costs, FleetEvents.choose(event, FleetUseCase.events(costs)), FleetOutcomes.of(queries));
    }

    /** Of the scope's use case, or else of the most common one. */
    public Usage usage(UploadScope scope) {
        String useCase = scope.useCase();
        if (useCase == null) {
            List<FleetUseCase> all = useCases(scope, null);
            if (all.isEmpty()) {
                throw new InputException(scope.describe() + " has no use cases. Name a method with the agent's option"
                        + " useCase, or send it HTTP requests.");
            }
            useCase = all.get(0).useCase();
        }
        return Usage.of(read(scope.inUseCase(useCase)), useCase);
    }

    public Coverage coverage(UploadScope scope) {
        return Coverage.of(read(scope));
    }

    public ProfileInfo play(UploadScope scope, ProfileSink sink) {
        return StoredStacks.play(read(scope), sink);
    }

    /** Where only releases could tell the sides apart, a missing one is the latest, or the one before the other. */
    public List<UploadScope> sides(UploadScope before, UploadScope after) {
        List<String> releases = releasesOf(after.app());
        if (!before.inRelease(null).equals(after.inRelease(null))) {
            return List.of(before, after);
        }
        String current = requireNonNullElse(after.release(), releases.get(releases.size() - 1));
        requireRelease(after.inRelease(current));
        if (before.release() == null && releases.indexOf(current) == 0) {
            throw new InputException(
                    after.app() + " has no release before " + current + ". Name two releases, cohorts or time ranges.");
        }
        String old = before.release() != null ? before.release() : releases.get(releases.indexOf(current) - 1);
        return List.of(before.inRelease(old), after.inRelease(current));
    }

    public Comparison compare(UploadScope before, UploadScope after, DiffOptions options) {
        List<UploadScope> sides = sides(before, after);
        return new FleetDiff(sides.get(0), sides.get(1), this::read).compare(options);
    }

    private void requireRelease(UploadScope scope) {
        List<String> releases = releasesOf(scope.app());
        if (scope.release() != null && !releases.contains(scope.release())) {
            throw unknown(scope.app() + " has no release '" + scope.release() + "'", releases);
        }
    }

    private SegmentQueries read(UploadScope scope) {
        requireRelease(scope);
        List<Segment> read = segments.stream()
                .filter(segment -> segment.app().equals(scope.app())
                        && (scope.release() == null || segment.release().equals(scope.release())))
                .filter(segment -> segment.has(SegmentTable.SYMBOLS)
                        || (segment.lastMillis() >= scope.fromMillis() && segment.firstMillis() < scope.untilMillis()))
                .toList();
        SegmentQueries queries = new SegmentQueries(
                store.engine(),
                read,
                scope,
                deadlineNanos,
                failure -> foundDamage |= store.findDamage(read, failure, deadlineNanos));
        openQueries.add(queries);
        return queries.open();
    }

    @Override
    public void close() {
        openQueries.forEach(SegmentQueries::close);
    }

    static InputException unknown(String what, Collection<String> known) {
        List<String> names = known.stream()
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
        return new InputException(what + ". "
                + (names.isEmpty()
                        ? "It has none; an agent's first upload comes after two seconds."
                        : "It has: " + String.join(", ", names.subList(0, Math.min(20, names.size())))
                                + (names.size() > 20 ? " and more." : ".")));
    }
}
