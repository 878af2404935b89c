package dev.sonde.agent.framework;

import org.jspecify.annotations.Nullable;

/**
 * A client whose calls leave on another stack than the application's. It says beside which of its objects the
 * application's line waits, from where a call is built until it is made.
 */
public abstract class Client extends Framework {
    /** The object that stands for the call of a hook's subject. */
    public @Nullable Object key(Object subject) {
        return subject;
    }

    /** The same for a call that another client has built on top of this one. */
    public @Nullable Object wrappersKey(Object subject) {
        return null;
    }

    /** Whether the class is of such a client, so that the frames beneath it are not those that built the call. */
    public boolean isWrapper(Class<?> type) {
        return false;
    }
}
