package dev.sonde.api;

import java.util.Map;
import java.util.Objects;

/** The entry points of the API. All are safe for any thread, and none blocks. */
public final class Sonde {
    /**
     * A system property, so that every class loader's copy of this class agrees, and an agent that attaches later still
     * learns of it. A number follows the state and rises with each change, so that a brief withdrawal is seen too.
     */
    private static final String CONSENT = "dev.sonde.consent";

    private static final String WITHDRAWN = "withdrawn:";

    /** What an agent sets whose option says that consent is required. Single executions may still give theirs. */
    private static final String AWAITED = "withdrawn:awaited";

    private Sonde() {}

    /**
     * Begins one execution of a named unit of work, which follows the tasks that this thread hands over.
     *
     * <pre>{@code
     * try (UseCase checkout = Sonde.useCase("checkout")) {
     *     ...
     * }
     * }</pre>
     *
     * @param name one of a few fixed names, never an id or a user's text
     */
    public static UseCase useCase(String name) {
        return UseCase.of(Link.begin(Objects.requireNonNull(name)));
    }

    /** A counter that is recorded over time. All counters of one name count together. */
    public static Counter counter(String name) {
        return new Counter(Objects.requireNonNull(name));
    }

    /** Marks this moment in the recording. */
    public static void event(String name) {
        event(name, Map.of());
    }

    /** Marks this moment in the recording, with the attributes' values as text. */
    public static void event(String name, Map<String, ?> attributes) {
        Link.event(Objects.requireNonNull(name), Objects.requireNonNull(attributes));
    }

    /** From now on, and for what has not been collected yet, no measurement of a recording or for a fleet leaves this JVM. */
    public static void withdrawConsent() {
        setConsent(WITHDRAWN);
    }

    /** Undoes {@link #withdrawConsent}. Consent holds from the start, unless the agent has {@code consent=required}. */
    public static void giveConsent() {
        if (!hasConsent()) {
            setConsent("given:");
        }
    }

    /**
     * Lets a fleet measure the rest of the execution that this thread works for, where consent is required and has not
     * been given for the whole JVM. It does not undo {@link #withdrawConsent}.
     */
    public static void giveExecutionConsent() {
        Link.tag("consent", "given");
    }

    /** Keeps the execution that this thread works for from a fleet. Call it as early in the execution as possible. */
    public static void withdrawExecutionConsent() {
        Link.tag("consent", "withdrawn");
    }

    /**
     * Has a fleet count the execution that this thread works for under its user's cohort. Call it as early in the
     * execution as possible.
     *
     * @param cohort one of a few fixed names, never an id
     */
    public static void setExecutionCohort(String cohort) {
        Link.tag("cohort", Objects.requireNonNull(cohort));
    }

    /** Whether consent holds for the whole JVM. */
    public static boolean hasConsent() {
        return !System.getProperty(CONSENT, "").startsWith(WITHDRAWN);
    }

    private static synchronized void setConsent(String state) {
        String present = System.getProperty(CONSENT, "");
        if (!present.startsWith(state) || present.equals(AWAITED)) {
            System.setProperty(CONSENT, state + System.nanoTime());
        }
    }
}
