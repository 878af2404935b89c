package dev.sonde.api;

import org.jspecify.annotations.Nullable;

/** One execution of a use case. Close it on the thread that began it, or at least once on any. */
public final class UseCase implements AutoCloseable {
    private static final UseCase UNMEASURED = new UseCase(null);

    private final @Nullable Object token;

    private UseCase(@Nullable Object token) {
        this.token = token;
    }

    static UseCase of(@Nullable Object token) {
        return token == null ? UNMEASURED : new UseCase(token);
    }

    @Override
    public void close() {
        if (token != null) {
            Link.end(token);
        }
    }
}
