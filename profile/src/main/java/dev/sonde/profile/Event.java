package dev.sonde.profile;

/** What samples measure, and the unit of their values. */
public record Event(String name, String unit) {
    public static final String NANOSECONDS = "nanoseconds";
    public static final String BYTES = "bytes";

    public static final Event CPU = new Event("cpu", NANOSECONDS);
    public static final Event WALL = new Event("wall", NANOSECONDS);
    public static final Event ALLOC = new Event("alloc", BYTES);
    public static final Event LOCK = new Event("lock", NANOSECONDS);

    /** Exact counts and times of JDBC statements, with the stacks of {@link Outcall}. */
    public static final Event SQL = new Event("sql", NANOSECONDS);

    /** The same for outbound HTTP calls. */
    public static final Event HTTP = new Event("http", NANOSECONDS);

    /** For formats that give only counts, and do not say of what. */
    public static final Event SAMPLES = new Event("samples", "count");

    public boolean isOutcall() {
        return equals(SQL) || equals(HTTP);
    }
}
