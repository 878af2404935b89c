package dev.sonde.search.rules;

/** A bound on one column of a {@link FeatureTable}. */
record Cut(int column, boolean atLeast, int level) {
    boolean admits(int other) {
        return atLeast ? other >= level : other <= level;
    }
}
