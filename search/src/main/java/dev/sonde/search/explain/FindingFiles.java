package dev.sonde.search.explain;

import dev.sonde.search.trial.InputFile;
import org.jspecify.annotations.Nullable;

/** Where a finding's least input and its test are saved. */
public interface FindingFiles extends InputFile.Store {
    /** Saves a test that fails while {@code method} is slow, where one can be written. Findings count from 1. */
    default @Nullable String saveTest(int finding, String method, LeastInput input) {
        return null;
    }
}
