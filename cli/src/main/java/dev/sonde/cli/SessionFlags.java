package dev.sonde.cli;

import dev.sonde.app.traffic.SessionOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that says how users log in, and where their tokens and ids come from. */
final class SessionFlags {
    @Option(
            names = "--login",
            paramLabel = "FILE",
            description = "Requests with which each user logs in, writes included. Repeat it for several accounts.")
    private List<Path> loginFiles = new ArrayList<>();

    @Option(names = "--keep-logins", description = "Keep each user's session between trials, where a login is costly.")
    private boolean keepLogins;

    @Option(names = "--header", paramLabel = "'NAME: VALUE'", description = "Set on every request; $${ENV} is filled.")
    private List<String> headers = new ArrayList<>();

    @Option(
            names = "--extract",
            paramLabel = "NAME=RULE",
            description = "Take $${NAME} from answers, as in 'ORDER=json:$.id from POST /orders'.")
    private List<String> extracts = new ArrayList<>();

    @Option(
            names = "--session-from",
            paramLabel = "FILE",
            description = "Take the login and the sources of ids from this request file, for a saved input.")
    private List<Path> sessionFiles = new ArrayList<>();

    @Option(names = "--auth-url", paramLabel = "URL", description = "An OAuth 2 token endpoint, for a bearer token.")
    private @Nullable String authUrl;

    @Option(
            names = "--auth-param",
            paramLabel = "NAME=VALUE",
            description = "A field for --auth-url, such as 'client_secret=$${SECRET}'.")
    private List<String> authParams = new ArrayList<>();

    @Option(names = "--token-command", paramLabel = Config.SHELL, description = "A command that prints a bearer token.")
    private @Nullable String tokenCommand;

    SessionOptions options() {
        return new SessionOptions(
                loginFiles, keepLogins, headers, extracts, sessionFiles, authUrl, authParams, tokenCommand);
    }
}
