package dev.sonde.fleet.server;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a collector listens, and for whom.
 *
 * @param port 0 takes a free one
 * @param ingestToken empty if uploads need none
 * @param readToken for queries, pages, code tables and settings; empty if they need none
 * @param keystore a PKCS #12 file for TLS, or null for plain HTTP
 */
public record Access(
        String host,
        int port,
        String ingestToken,
        String readToken,
        @Nullable Path keystore,
        String keystorePassword) {
    public static final String LOOPBACK = "127.0.0.1";
    private static final int MIN_TOKEN_CHARS = 16;

    public Access {
        if (port < 0 || port > 65_535) {
            throw new InputException(Setting.PORT + " takes a number from 0 to 65535, not " + port + ".");
        }
        if (Stream.of(ingestToken, readToken)
                .anyMatch(token -> !token.isEmpty() && !token.matches("[!-~]{" + MIN_TOKEN_CHARS + ",1000}"))) {
            throw new InputException("A token needs " + MIN_TOKEN_CHARS
                    + " to 1000 printable ASCII characters and no space. Make one with: openssl rand -hex 24");
        }
        if (!ingestToken.isEmpty() && ingestToken.equals(readToken)) {
            throw new InputException(
                    "The two tokens are the same, so every instance could read all profiles. Make them differ.");
        }
        if ((ingestToken.isEmpty() || readToken.isEmpty()) && !isLoopback(host)) {
            throw new InputException("Listening on " + host + " needs two tokens. Give " + Setting.INGEST_TOKEN_FILE
                    + " and " + Setting.READ_TOKEN_FILE + ", or leave " + Setting.HOST + " out.");
        }
    }

    public static Access local(int port) {
        return new Access(LOOPBACK, port, "", "", null, "");
    }

    static boolean isLoopback(String host) {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
