package dev.sonde.app.traffic;

import dev.sonde.common.InputException;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Keeps what was typed into flags out of the replay command that a result shows, and fills it in again for a replay. */
public final class FlagSecrets {
    static final String TOKEN_COMMAND = "SONDE_TOKEN_COMMAND";
    static final String RESET_COMMAND = "SONDE_RESET_COMMAND";

    /** A program without arguments, as typed or as --config passes it on. Any argument could be a password. */
    private static final Pattern BARE_COMMAND = Pattern.compile("(cd \\S+ \\|\\| exit; )?[\\w./-]+");

    private final Map<String, String> environment;
    private final Secrets secrets = new Secrets();
    private final Map<String, String> commands = new HashMap<>();

    /** {@code kept} is what {@link #hidden} returned in the search. The environment comes before it. */
    public FlagSecrets(Map<String, String> kept) {
        environment = new HashMap<>(kept);
        environment.putAll(System.getenv());
    }

    public Map<String, String> environment() {
        return environment;
    }

    Request hide(Request request) {
        return secrets.hide(request);
    }

    String hideCommand(String variable, String command) {
        if (BARE_COMMAND.matcher(command).matches()) {
            return command;
        }
        commands.put(variable, command(variable, command));
        return "${" + variable + "}";
    }

    /** The command to run for one that {@link #hideCommand} may have hidden. */
    String command(String variable, String given) {
        if (!given.equals("${" + variable + "}")) {
            return given;
        }
        String command = environment.get(variable);
        if (command == null) {
            throw new InputException(
                    "The environment has no value for " + variable + ". Export the command, or give it in the flag.");
        }
        return command;
    }

    /** By the environment variable that stands for each. */
    public Map<String, String> hidden() {
        Map<String, String> hidden = new HashMap<>(commands);
        secrets.values().forEach((name, value) -> hidden.put(name, value.plain()));
        return hidden;
    }
}
