package dev.sonde.benchmarks.programs;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Renders pages beside a large catalogue. The fault keeps each page's words in a cache, which leaves little heap free. */
final class SessionCache implements Program {
    private static final int SESSIONS = 10_000;

    final List<String> catalogue =
            IntStream.range(0, 2_800_000).mapToObj(Integer::toString).toList();

    private final Deque<List<String>> sessions = new ArrayDeque<>();

    @Override
    public void operation(boolean faulty) {
        List<String> words = List.of(MarkdownPages.render().split(" ", -1));
        if (faulty) {
            sessions.add(words);
        }
        if (sessions.size() > SESSIONS) {
            sessions.remove();
        } else if (!faulty) {
            sessions.clear();
        }
    }
}
