package dev.sonde.mine.match;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The three measures of how frequent a pattern is. The first two are shares of all weight and all frequency. */
public record Support(
        @JsonProperty("weightSupport") double weight,
        @JsonProperty("frequencySupport") double frequency,
        int graphs) {}
