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

    /** From now on, and for what has not been collected yet, no measurement of a recording leaves this JVM. */
    public static void withdrawConsent() {
        setConsent(WITHDRAWN);
    }

    /** Undoes {@link #withdrawConsent}. Consent holds from the start without this. */
    public static void giveConsent() {
        if (!hasConsent()) {
            setConsent("given:");
        }
    }

    /** True unless consent has been withdrawn and not given again. */
    public static boolean hasConsent() {
        return !System.getProperty(CONSENT, "").startsWith(WITHDRAWN);
    }

    private static synchronized void setConsent(String state) {
        if (!System.getProperty(CONSENT, "").startsWith(state)) {
            System.setProperty(CONSENT, state + System.nanoTime());
        }
    }
}
