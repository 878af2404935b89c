package dev.sonde.api;

/** A named amount that the application adds to. */
public final class Counter {
    private final String name;

    Counter(String name) {
        this.name = name;
    }

    public void increment() {
        add(1);
    }

    public void add(long amount) {
        Link.count(name, amount);
    }
}
