/**
 * Runs inputs on the server within a budget, and keeps what each request cost. Strategies see a {@link
 * dev.sonde.search.trial.TrialRunner}. The one that a search uses, {@link dev.sonde.search.trial.TrialSupervisor},
 * reaches the server only through a {@link dev.sonde.search.trial.SearchTarget}, so a whole search can run on a
 * simulated one.
 */
package dev.sonde.search.trial;
