package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.cost.Mode.Kind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be run alone, with the rounds and modes that it has by default. */
enum Part {
    H2(Workload.H2, 10, Kind.FLEET, Kind.PYROSCOPE, Kind.RECORD, Kind.COUNT, Kind.TRACING),
    SHOP(Workload.SHOP, 4, Kind.FLEET, Kind.PYROSCOPE, Kind.RECORD),
    WEBFLUX(Workload.WEBFLUX, 4, Kind.FLEET, Kind.PYROSCOPE),
    THREADS(Workload.THREADS, 4, Kind.FLEET, Kind.PYROSCOPE, Kind.RECORD, Kind.IDLE),
    /** Whole minutes from the launch on. */
    FIRST(Workload.H2, 6, Kind.FIRST),
    STARTUP(Workload.SHOP, 5, Kind.FLEET, Kind.PYROSCOPE),
    ATTACH(Workload.SHOP, 3, Kind.ATTACH),
    /** It has no target, and runs only when named. */
    JAVAC(Workload.JAVAC, 3, Kind.FLEET, Kind.PYROSCOPE, Kind.RECORD, Kind.COUNT, Kind.TRACING);

    final Workload workload;
    final int rounds;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    final List<Mode> modes;

    Part(Workload workload, int rounds, Kind... kinds) {
        this.workload = workload;
        this.rounds = rounds;
        this.modes = Stream.of(kinds).map(Kind::mode).toList();
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Every round has these beside the chosen modes. */
    List<Mode> baselines() {
        return this == ATTACH ? List.of() : List.of(Kind.NONE.mode(), Kind.CONTROL.mode());
    }

    /** Method timing takes a list of classes, which only H2's jar gives. */
    boolean allows(Mode mode) {
        return (mode.kind() == Kind.ATTACH) == (this == ATTACH)
                && (mode.kind() != Kind.METHOD_TIMING || workload == Workload.H2);
    }
}
