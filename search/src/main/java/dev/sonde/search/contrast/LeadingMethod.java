package dev.sonde.search.contrast;

import dev.sonde.profile.Method;

/** The method that adds most to one slow request, with the share of that request's cost that it bears. */
public record LeadingMethod(Method method, double share, Bottleneck.Site site) {}
