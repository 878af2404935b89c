package dev.sonde.search;

import dev.sonde.search.contrast.MeanStacks;
import dev.sonde.search.explain.FindingFiles;
import java.util.List;

/** Where a search leaves what is too large or too secret for its result. The result names the files that these return. */
public interface SearchFiles extends FindingFiles {
    /** Comes last. */
    default SearchResult.Saved finish(MeanStacks stacks) {
        return new SearchResult.Saved(List.of(), List.of(), null, null);
    }
}
