package dev.sonde.http.session;

import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Bearer tokens from outside the target. Each user keeps its own until it is refused, to spare the issuer. */
public final class TokenSource {
    /** Gets a new token for a user, counted from 0, or throws {@link TargetException}. */
    public interface Issuer {
        String issue(int user) throws InterruptedException;
    }

    private final Issuer issuer;
    private final Map<Integer, String> tokens = new ConcurrentHashMap<>();

    public TokenSource(Issuer issuer) {
        this.issuer = issuer;
    }

    public static TokenSource ofCommand(String command, Duration timeout) {
        ShellCommand shell = new ShellCommand(Setting.TOKEN_COMMAND, command, timeout);
        return new TokenSource(user -> Bearer.printed(
                        shell.run(Map.of(UserVariables.USER_NUMBER, String.valueOf(user + 1))))
                .orElseThrow(() -> new TargetException(Setting.TOKEN_COMMAND
                        + " printed no token. It must print the token" + " alone, or JSON with access_token.")));
    }

    public String token(int user) throws InterruptedException {
        String token = tokens.get(user);
        if (token == null) {
            token = issuer.issue(user);
            tokens.put(user, token);
        }
        return token;
    }

    public void refused(int user) {
        tokens.remove(user);
    }
}
