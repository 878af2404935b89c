package dev.sonde.agent.framework;

import org.jspecify.annotations.Nullable;

/** A framework that matches requests with route templates. Its methods take what {@link Hook#ROUTE} gets. */
public abstract class Router extends Framework {
    /** The template that matched, or null. It may lack the start of the path, as that of a servlet context. */
    public abstract @Nullable String template(Object subject, @Nullable Object detail);

    /** For a router that matches in steps: the end of the path that this step began with. Null if there is one step. */
    public @Nullable String pathOfStep(@Nullable Object detail) {
        return null;
    }

    /** Whether no step follows. */
    public boolean isLastStep(Object subject) {
        return true;
    }
}
