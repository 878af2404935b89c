package dev.sonde.agent.budget;

import java.util.List;

/**
 * How the tables of one measurement divide their budget. Each may take the percentage that it would need on its own in a
 * large application; they add up to more than the whole, since few fill at once. Detail leaves a fifth of the whole to
 * following threads and executions, on which all totals rest, and names and counts leave room for each other.
 */
public final class BudgetShares {
    public final HeapBudget lanes;

    /** Spans, waits and the API's events, which the next batch takes away. */
    public final HeapBudget passing;

    public final HeapBudget requests;
    public final HeapBudget handOvers;
    public final HeapBudget parked;

    /** The virtual threads that wait for a lock or at a monitor just now. */
    public final HeapBudget lockWaits;

    /** A fleet's use cases and cohorts, or a recording's use cases. */
    public final HeapBudget useCases;

    public final HeapBudget routes;
    public final HeapBudget histograms;
    public final HeapBudget callees;
    public final HeapBudget sqlCache;
    public final HeapBudget prepared;
    public final HeapBudget outcallSums;
    public final HeapBudget openOutcalls;
    public final HeapBudget callerLines;
    public final HeapBudget examinations;
    public final HeapBudget apiCounters;
    public final HeapBudget skipped;

    public final HeapBudget wovenClasses;
    public final HeapBudget counters;
    public final HeapBudget sharedCalls;
    public final HeapBudget traces;
    public final HeapBudget probeEvents;

    /** From here on, only a fleet's. */
    public final HeapBudget routeWords;

    public final HeapBudget probedMethods;
    public final HeapBudget probings;
    public final HeapBudget heldOutcalls;
    public final HeapBudget withdrawals;
    public final HeapBudget reports;
    public final HeapBudget uploads;

    public BudgetShares(HeapBudget whole) {
        lanes = whole.part(35);
        passing = whole.part(28);
        requests = whole.part(62);
        handOvers = whole.part(62);
        parked = whole.part(35);
        withdrawals = whole.part(10);
        probings = whole.part(25);

        HeapBudget detail = whole.part(80);
        HeapBudget counts = detail.part(85);
        lockWaits = detail.part(35);
        wovenClasses = counts.part(24);
        counters = counts.part(80);
        examinations = counts.part(24);
        sharedCalls = counts.part(24);
        traces = counts.part(70);
        probeEvents = counts.part(88);
        heldOutcalls = counts.part(12);
        reports = counts.part(94);
        uploads = counts.part(30);

        HeapBudget names = detail.part(70);
        useCases = names.part(70);
        routes = names.part(20);
        histograms = names.part(40);
        callees = names.part(30);
        sqlCache = names.part(8);
        prepared = names.part(15);
        outcallSums = names.part(40);
        openOutcalls = detail.part(40);
        callerLines = names.part(25);
        apiCounters = names.part(15);
        skipped = names.part(8);
        routeWords = names.part(20);
        probedMethods = names.part(50);
    }

    /** How full the fullest of the tables is that traced executions fill. */
    public int tracesPercent() {
        long percent = 0;
        for (HeapBudget part : List.of(traces, passing, outcallSums)) {
            percent = Math.max(percent, part.usedPercent());
        }
        return (int) percent;
    }
}
