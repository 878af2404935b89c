package dev.sonde.agent.framework;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the head of an HTTP request from one server's object for it.
 *
 * @param target gives the path as it came, perhaps with an origin before it and a query behind it
 */
public record HeadReader(Getter method, Getter target, Getter header) {
    public @Nullable String header(Object head, CharSequence name) {
        return Objects.toString(header.get(head, name), null);
    }
}
