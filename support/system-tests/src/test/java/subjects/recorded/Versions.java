package subjects.recorded;

/** Two versions of one job: in the new one, parsing costs far more and a legacy step is gone. */
public final class Versions {
    static volatile long sink;

    private Versions() {}

    public static void main(String[] args) {
        boolean isNew = args[0].equals("new");
        for (int i = 0; i < 150; i++) {
            operation(isNew);
        }
    }

    static void operation(boolean isNew) {
        sink = load(sink) + store(sink) + index(sink) + parse(sink, isNew ? 1_500_000 : 100_000);
        if (!isNew) {
            sink = legacy(sink);
        }
    }

    static long load(long x) {
        for (int i = 0; i < 1_000_000; i++) {
            x = x * 31 + (x >>> 7) + i;
        }
        return x;
    }

    static long store(long x) {
        for (int i = 0; i < 1_000_000; i++) {
            x = (x * 33) ^ (x >>> 9) ^ i;
        }
        return x;
    }

    static long index(long x) {
        for (int i = 0; i < 1_000_000; i++) {
            x = x * 37 - (x >>> 11) + i;
        }
        return x;
    }

    static long parse(long x, int rounds) {
        for (int i = 0; i < rounds; i++) {
            x = x * 41 + (x >>> 5) - i;
        }
        return x;
    }

    static long legacy(long x) {
        for (int i = 0; i < 500_000; i++) {
            x = (x * 43) ^ (x >>> 3) ^ i;
        }
        return x;
    }
}
