package subjects.hosts;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Has 100,000 virtual threads wait for one another within a use case. A pinned one would keep its carrier for ever. */
public final class Crowd {
    public static final int THREADS = 100_000;

    private Crowd() {}

    public static void main(String[] args) throws Exception {
        gather();
        System.gc();
        System.out.println(
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }

    static void gather() throws Exception {
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        CountDownLatch all = new CountDownLatch(THREADS);
        for (Future<Integer> one :
                threads.invokeAll(Collections.<Callable<Integer>>nCopies(THREADS, () -> meet(all)))) {
            one.get();
        }
    }

    static int meet(CountDownLatch all) throws InterruptedException {
        all.countDown();
        all.await();
        return 0;
    }
}
