package subjects;

/** Work that belongs to no request. */
final class Background {
    /** Keeps the compiler from removing the loop. */
    static volatile long sink;

    private Background() {}

    /** Computes for 3 ms in every 20: about 15% of a core. */
    static void churn() {
        try {
            while (true) {
                long end = System.nanoTime() + 3_000_000;
                long x = sink;
                while (System.nanoTime() - end < 0) {
                    for (int i = 0; i < 20_000; i++) {
                        x = x * 31 + (x >>> 7) + i;
                    }
                }
                sink = x;
                Thread.sleep(17);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
