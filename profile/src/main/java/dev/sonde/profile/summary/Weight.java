package dev.sonde.profile.summary;

/** A running sum of samples: how many, and their value in the event's unit. */
public final class Weight {
    private long count;
    private double value;

    public void add(long moreCount, double moreValue) {
        count += moreCount;
        value += moreValue;
    }

    public void add(Weight other) {
        add(other.count, other.value);
    }

    public long count() {
        return count;
    }

    public double value() {
        return value;
    }
}
