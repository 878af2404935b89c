package dev.sonde.search.rules;

import java.util.List;

/** One part of a rule. */
record Condition(Feature feature, boolean atLeast, double bound) {
    boolean holds(List<List<RequestFeatures>> users) {
        double value = feature.of(users);
        return atLeast ? value >= bound : value <= bound;
    }

    boolean wants(RequestFeatures request) {
        return atLeast && feature.isRaisedBy(request, bound);
    }

    String text() {
        return feature.text(atLeast, bound);
    }
}
