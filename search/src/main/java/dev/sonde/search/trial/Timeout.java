package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import dev.sonde.profile.Stack;

/** A request that got no answer in time, where it was then, and the trial that led to it. */
public record Timeout(Request request, Stack stack, Trial trial) {}
