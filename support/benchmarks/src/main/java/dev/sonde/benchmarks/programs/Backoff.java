package dev.sonde.benchmarks.programs;

/** Renders pages. The fault is a sleep before each, which no metric covers. */
final class Backoff implements Program {
    @Override
    public void operation(boolean faulty) throws InterruptedException {
        if (faulty) {
            Thread.sleep(1);
        }
        MarkdownPages.render();
    }
}
