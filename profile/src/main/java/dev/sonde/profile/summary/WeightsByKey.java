package dev.sonde.profile.summary;

import java.util.HashMap;
import java.util.Map;

/** Self and inclusive weight by key, where a key that comes twice in one stack counts once. */
final class WeightsByKey<K> {
    static final class Share {
        final Weight self = new Weight();
        final Weight inclusive = new Weight();
        private long lastStack;
    }

    final Map<K, Share> byKey = new HashMap<>();
    private long stack;

    void nextStack() {
        stack++;
    }

    void add(K key, boolean leaf, Weight weight) {
        Share share = byKey.computeIfAbsent(key, absent -> new Share());
        if (leaf) {
            share.self.add(weight);
        }
        if (share.lastStack != stack) {
            share.lastStack = stack;
            share.inclusive.add(weight);
        }
    }
}
