package dev.sonde.agent.control;

/** Reads the system property in which the API keeps the application's consent. */
final class Consent {
    private static final String PROPERTY = "dev.sonde.consent";

    private String seen = System.getProperty(PROPERTY, "");

    /**
     * Whether consent has held all the time since the last call. Any change of the property means that it was withdrawn
     * at some point.
     */
    boolean heldThroughout() {
        String before = seen;
        seen = System.getProperty(PROPERTY, "");
        return !seen.startsWith("withdrawn") && seen.equals(before);
    }

    /** The same, but the next call still covers this time. */
    boolean stillHolds() {
        return !seen.startsWith("withdrawn") && seen.equals(System.getProperty(PROPERTY, ""));
    }
}
