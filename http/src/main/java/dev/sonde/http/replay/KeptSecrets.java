package dev.sonde.http.replay;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.traffic.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * What was taken out of one saved input, and out of the flags of its replay.
 *
 * @param origin the server that the search sent them to
 * @param values by placeholder
 * @param placeholders those that the input had of its own, which a value may hold
 * @param flags plain values by the environment variable that the flags name
 */
public record KeptSecrets(
        Origin origin, Map<String, Secrets.Value> values, Set<String> placeholders, Map<String, String> flags) {
    /** Whether they may go there. Ports and this machine's names change from run to run. */
    public boolean areFor(Origin other) {
        return (origin.isLoopback() && other.isLoopback())
                || (origin.scheme().equals(other.scheme()) && origin.host().equals(other.host()));
    }

    /** The input with the secrets back in it, except those for which the environment has a value. */
    public SavedInput restore(SavedInput input, Map<String, String> environment) {
        Map<String, Secrets.Value> unset = new HashMap<>(values);
        unset.keySet().removeIf(name -> environment.containsKey(name) || environment.containsKey(name + "_1"));
        return input.edited(request -> true, request -> Secrets.restored(request, unset, placeholders));
    }

    @Override
    public String toString() {
        return "secrets for " + origin;
    }
}
