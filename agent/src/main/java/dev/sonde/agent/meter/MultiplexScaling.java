package dev.sonde.agent.meter;

/** Scales a count up for the time in which the kernel had lent its hardware counter to another event. */
final class MultiplexScaling {
    private final long[] last = new long[3];
    private double total;

    /**
     * Takes the count, the time enabled and the time running. Each stretch is scaled by its own times, so the total never
     * falls. NaN means that the event was never on a counter in this stretch; the next one then stands for both.
     */
    double after(long[] reading) {
        long enabled = reading[1] - last[1];
        long running = reading[2] - last[2];
        if (running <= 0) {
            return enabled > 0 ? Double.NaN : total;
        }
        total += (double) (reading[0] - last[0]) * enabled / running;
        System.arraycopy(reading, 0, last, 0, last.length);
        return total;
    }
}
