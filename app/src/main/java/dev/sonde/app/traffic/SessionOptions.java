package dev.sonde.app.traffic;

import dev.sonde.common.InputException;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.Extraction;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.ExtractionRule;
import dev.sonde.http.session.RecordedSessions;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.TokenSource;
import dev.sonde.http.session.WrittenRules;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.RoutePattern;
import dev.sonde.http.traffic.TokenEndpoint;
import dev.sonde.report.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How users log in, and where their tokens and ids come from; docs/sessions.md describes each.
 *
 * @param loginFiles one for each account
 * @param headers each as {@code Name: value}
 * @param extracts each as {@code NAME=RULE}
 * @param sessionFiles request files that only show the login and the sources of ids
 * @param authParams the fields for {@code authUrl}, an OAuth 2 token endpoint
 * @param tokenCommand a line for the shell that prints a bearer token
 */
public record SessionOptions(
        List<Path> loginFiles,
        boolean keepLogins,
        List<String> headers,
        List<String> extracts,
        List<Path> sessionFiles,
        @Nullable String authUrl,
        List<String> authParams,
        @Nullable String tokenCommand) {
    public static final SessionOptions NONE =
            new SessionOptions(List.of(), false, List.of(), List.of(), List.of(), null, List.of(), null);

    private static final Duration COMMAND_TIMEOUT = Duration.ofMinutes(1);

    public SessionOptions {
        if (authUrl != null && tokenCommand != null) {
            throw new InputException("Both --auth-url and --token-command give a token. Keep one.");
        }
        if (authUrl == null && !authParams.isEmpty()) {
            throw new InputException("--auth-param is a field for --auth-url. Add that, or leave this out.");
        }
    }

    /** Works out the session for {@code requests}, which are those of {@code files} in order. Sends nothing. */
    public PreparedSession prepare(
            List<Path> files,
            List<Request> requests,
            TrafficOptions traffic,
            FlagSecrets secrets,
            RequestLoader loader) {
        Policy policy = traffic.policy();
        Optional<TokenEndpoint> endpoint = Optional.ofNullable(authUrl)
                .map(url -> new TokenEndpoint(url, authParams, secrets.environment(), traffic.timeout()));
        Optional<TokenSource> tokens = endpoint.map(TokenSource::new)
                .or(() -> Optional.ofNullable(tokenCommand)
                        .map(line -> TokenSource.ofCommand(
                                secrets.command(FlagSecrets.TOKEN_COMMAND, line), COMMAND_TIMEOUT)));

        RecordedSessions recordings = new RecordedSessions(policy::isOurs);
        List<List<Request>> logins = new ArrayList<>();
        for (Path file : loginFiles) {
            List<Request> recognised = recordings.add(file, request -> true, true);
            logins.add(recognised.isEmpty() ? loader.sequence("--login", file, recordings::live, policy) : recognised);
        }
        List<Path> sources =
                Stream.concat(sessionFiles.stream(), files.stream()).toList();
        for (Path file : sources) {
            boolean logsIn = !logins.isEmpty() || tokens.isPresent();
            List<Request> login =
                    recordings.add(file, request -> policy.refusal(request).isEmpty(), logsIn);
            if (!logsIn && !login.isEmpty()) {
                loader.progress()
                        .step(Printable.line("Each user logs in as in " + file + ", with "
                                + login.get(login.size() - 1).label() + "."));
                logins.add(login);
            }
        }

        List<Request> known = new ArrayList<>();
        logins.forEach(known::addAll);
        Stream.concat(RequestFiles.read(sessionFiles).requests().stream(), requests.stream())
                .map(recordings::live)
                .forEach(known::add);
        List<ExtractionRule> rules =
                new ArrayList<>(WrittenRules.parse(extracts, known, route -> new RoutePattern(route)::matches));
        List<Path> plans = new ArrayList<>(loginFiles);
        plans.addAll(sources);
        Stream.of(traffic.setupFile(), traffic.resets().file())
                .filter(Objects::nonNull)
                .forEach(plans::add);
        for (Extraction given : RequestFiles.extractions(plans)) {
            if (rules.stream().noneMatch(rule -> rule.name().equals(given.name()))) {
                rules.add(ExtractionRule.of(given));
            }
        }
        rules.addAll(recordings.rules());
        rules.forEach(rule -> loader.progress().detail(Printable.line("Taken afresh: " + rule)));

        SessionPlan plan = new SessionPlan(logins, rules, recordings.tokenPages(), parsedHeaders(), tokens, keepLogins);
        boolean needsSources = logins.size() > loginFiles.size()
                || !rules.isEmpty()
                || !plan.tokenPages().isEmpty();
        List<String> flags = replayFlags(endpoint, needsSources ? sources : List.of(), secrets);
        if (needsSources || !loginFiles.isEmpty()) {
            flags.addAll(traffic.originFlags());
        }
        return new PreparedSession(
                plan, recordings, endpoint.map(TokenEndpoint::request).stream().toList(), flags, secrets);
    }

    private List<Header> parsedHeaders() {
        return headers.stream().map(SessionOptions::header).toList();
    }

    private static Header header(String text) {
        String[] parts = text.split(":", 2);
        Header header = new Header(parts[0].strip(), parts.length == 2 ? parts[1].strip() : "");
        if (parts.length < 2) {
            throw new InputException("A --header is not 'Name: value' on one line. Write it like 'X-Key: ${KEY}'.");
        }
        if (!header.isReplayable()) {
            throw new InputException("A --header has a name that HTTP forbids, or one that the client sets itself,"
                    + " such as Host or Content-Length. Leave it out.");
        }
        if (!header.isSendable()) {
            throw new InputException("In --header, " + header.fault() + ".");
        }
        return header;
    }

    /** A secret that was typed into a flag becomes a placeholder, as in a saved input. */
    private List<String> replayFlags(Optional<TokenEndpoint> endpoint, List<Path> sources, FlagSecrets secrets) {
        List<String> flags = new ArrayList<>();
        loginFiles.forEach(file -> flags.addAll(List.of("--login", file.toString())));
        if (keepLogins) {
            flags.add("--keep-logins");
        }
        secrets.hide(Placeholders.declared(new Request("GET", "/", parsedHeaders(), Body.EMPTY)))
                .headers()
                .forEach(header -> flags.addAll(List.of("--header", header.name() + ": " + header.value())));
        extracts.forEach(rule -> flags.addAll(List.of("--extract", rule)));
        sources.stream()
                .filter(Files::isRegularFile)
                .forEach(file -> flags.addAll(List.of("--session-from", file.toString())));
        endpoint.map(one -> secrets.hide(one.request())).ifPresent(hidden -> {
            flags.addAll(List.of("--auth-url", hidden.url()));
            TokenEndpoint.fields(hidden).forEach(field -> flags.addAll(List.of("--auth-param", field)));
        });
        if (tokenCommand != null) {
            flags.addAll(List.of("--token-command", secrets.hideCommand(FlagSecrets.TOKEN_COMMAND, tokenCommand)));
        }
        return flags;
    }
}
