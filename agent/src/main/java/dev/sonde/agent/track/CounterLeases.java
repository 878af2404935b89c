package dev.sonde.agent.track;

/** Lends counters to the threads that work for an execution, one set to each at a time. */
interface CounterLeases {
    Counters borrow();

    void handOn(Counters counters);
}
