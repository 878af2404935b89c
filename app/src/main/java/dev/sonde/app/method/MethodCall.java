package dev.sonde.app.method;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Properties;

/**
 * How Java code calls the method.
 *
 * @param receiver an expression that makes the object, or empty for a static method
 */
public record MethodCall(String packageName, String owner, String receiver, String name, boolean takesBytes) {
    /** Asks the {@link MethodServer} that has started. */
    static Properties describe(URI server, String method) {
        Properties description = new Properties();
        try (InputStream in =
                server.toURL().openConnection(java.net.Proxy.NO_PROXY).getInputStream()) {
            description.load(in);
        } catch (IOException e) {
            throw new TargetException(
                    "The JVM that calls " + method + " does not answer (" + e.getMessage()
                            + "). See its log in the output folder.",
                    e);
        }
        return description;
    }

    static MethodCall of(URI server, String method) {
        Properties description = describe(server, method);
        if (description.containsKey("error")) {
            throw new InputException("Cannot call " + method + ": " + description.getProperty("error")
                    + ". Check the name, or write a static method that calls it.");
        }
        return new MethodCall(
                description.getProperty("package", ""),
                description.getProperty("owner", ""),
                description.getProperty("receiver", ""),
                method.substring(method.lastIndexOf('.') + 1),
                Boolean.parseBoolean(description.getProperty("bytes")));
    }

    /** The bytes of the argument that a request stands for; for a String, in UTF-8. */
    public byte[] argument(Request request) {
        return takesBytes
                ? new String(request.body().bytes(), UTF_8).getBytes(ISO_8859_1)
                : request.body().bytes();
    }
}
