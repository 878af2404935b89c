package dev.sonde.profile.jfr;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The outermost spans that async-profiler recorded on each thread in one chunk. */
final class Tags {
    private record Span(long endTicks, String tag) {}

    private final Map<Long, NavigableMap<Long, Span>> byThread = new HashMap<>();

    void add(long thread, long startTicks, long endTicks, String tag) {
        NavigableMap<Long, Span> spans = byThread.computeIfAbsent(thread, id -> new TreeMap<>());
        Map.Entry<Long, Span> before = spans.floorEntry(startTicks);
        if (!tag.isEmpty() && endTicks >= startTicks && (before == null || before.getValue().endTicks < endTicks)) {
            spans.subMap(startTicks, endTicks).clear();
            spans.put(startTicks, new Span(endTicks, tag));
        }
    }

    String at(long thread, long ticks) {
        NavigableMap<Long, Span> spans = byThread.isEmpty() ? null : byThread.get(thread);
        Map.Entry<Long, Span> before = spans == null ? null : spans.floorEntry(ticks);
        return before != null && ticks <= before.getValue().endTicks ? before.getValue().tag : "";
    }
}
