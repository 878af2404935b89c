package dev.sonde.benchmarks.programs;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/** Renders pages into an index. The fault is a rebuild that holds the index's monitor most of the time. */
final class SharedIndex implements Program {
    private final Map<Integer, String> index = new HashMap<>();

    @Override
    public void operation(boolean faulty) {
        String page = MarkdownPages.render();
        synchronized (index) {
            index.put(ThreadLocalRandom.current().nextInt(100), page);
        }
    }

    @Override
    public void meanwhile(BooleanSupplier faulty) throws InterruptedException {
        synchronized (index) {
            index.replaceAll((key, page) -> MarkdownPages.render());
        }
        Thread.sleep(4);
    }
}
