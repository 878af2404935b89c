package subjects.fleet;

import java.util.SplittableRandom;

/** The paper's example: A or B, equally likely, and C only after B. Takes a seed and a number of executions. */
public final class Paper {
    public static final double C_AFTER_B = 0.6;
    private static long done;

    private Paper() {}

    public static final class A {
        static void step() {
            done++;
        }
    }

    public static final class B {
        static void step() {
            done++;
        }
    }

    public static final class C {
        static void step() {
            done++;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(Long.parseLong(args[0]));
        for (int i = Integer.parseInt(args[1]); i > 0; i--) {
            run(random);
            // Of a burst that its share of the heap cannot hold, the agent would measure only a random part.
            Thread.sleep(1);
        }
        System.out.println(done);
    }

    static void run(SplittableRandom random) {
        if (random.nextBoolean()) {
            A.step();
        } else {
            B.step();
            if (random.nextDouble() < C_AFTER_B) {
                C.step();
            }
        }
    }
}
