package dev.sonde.agent.fleet;

/** The JVM's consent, which the API keeps in a system property. */
enum ConsentProperty {
    GIVEN,
    /** Required and not given yet, so only an execution that gives its own is collected. */
    AWAITED,
    WITHDRAWN;

    private static final String PROPERTY = "dev.sonde.consent";
    private static final String AWAITED_STATE = "withdrawn:awaited";

    /** A host that replaces its system properties has not given consent by that. */
    @SuppressWarnings("NonFinalStaticField")
    private static volatile String last = "";

    static void require() {
        System.getProperties().putIfAbsent(PROPERTY, AWAITED_STATE);
    }

    /** It differs after every change. */
    static String state() {
        String state = System.getProperty(PROPERTY, last);
        if (!state.equals(last)) {
            last = state;
        }
        return state;
    }

    static ConsentProperty of(String state, boolean required) {
        if (state.equals(AWAITED_STATE) || (required && state.isEmpty())) {
            return AWAITED;
        }
        return state.startsWith("withdrawn") ? WITHDRAWN : GIVEN;
    }
}
