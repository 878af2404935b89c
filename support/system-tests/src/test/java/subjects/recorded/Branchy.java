package subjects.recorded;

/** Takes each of its ways a known share of the time, in rounds of twelve calls, for the milliseconds that it is given. */
public final class Branchy {
    private Branchy() {}

    public static void main(String[] args) {
        long end = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000;
        long sum = 0;
        while (System.nanoTime() - end < 0) {
            for (int i = 0; i < 12; i++) {
                sum += first(i) + second(i) + third(i) + ways(i);
            }
        }
        System.out.println(sum);
    }

    static int ways(int i) {
        int result = i % 4 == 0 ? Integer.signum(i) : Integer.bitCount(i);
        switch (i * 1000 - 3000) {
            case -3000, 0, 8000 -> result += Integer.reverse(i);
            case 1000 -> result += Integer.highestOneBit(i);
            default -> result--;
        }
        try {
            result += 12 / (i % 6);
        } catch (ArithmeticException e) {
            result += Integer.lowestOneBit(i);
        }
        return result;
    }

    static int first(int i) {
        return String.format("%d", i).length() + 1;
    }

    static int second(int i) {
        return i * String.format("%x", i).hashCode();
    }

    static int third(int i) {
        return i < 0 ? 0 : String.format("%o", i).charAt(0);
    }
}
