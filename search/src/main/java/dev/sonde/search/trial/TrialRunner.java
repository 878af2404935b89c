package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import java.util.List;
import java.util.Optional;

/** Runs inputs on the server for a strategy, within the search's budget. */
public interface TrialRunner {
    /** Runs the inputs in order, as far as the budget goes, and passes over those with a barred request. */
    List<Trial> run(List<Input> inputs);

    /** As {@link #run}, but sends nothing after a trial that timed out. */
    List<Trial> runUntilTimeout(List<Input> inputs);

    /** Why nothing more can be run, if so. */
    Optional<Ending> ending();

    /** A request that has timed out is never sent again, since each try may leave another thread stuck. */
    boolean isBarred(Request request);
}
