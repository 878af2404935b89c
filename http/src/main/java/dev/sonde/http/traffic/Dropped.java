package dev.sonde.http.traffic;

import dev.sonde.http.request.Request;

/** A request that the policy keeps from being sent. {@code why} names the flag that would let it through. */
public record Dropped(Request request, Rule rule, String why) {
    /** The rule that the request broke. */
    public enum Rule {
        OTHER_ORIGIN,
        EXCLUDED,
        RISKY_ROUTE,
        WRITE
    }
}
