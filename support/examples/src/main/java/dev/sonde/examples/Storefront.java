package dev.sonde.examples;

import dev.sonde.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A shop that needs only the JDK. Its cart asks another service for each price, its search compiles a regular expression
 * for each product, and its stock count throws an exception for each entry that is no number.
 *
 * @param folder holds its source, its classes and its requests
 * @param port where it will listen, on loopback
 */
public record Storefront(Path folder, Path requests, int port) {
    public static Storefront build(Path folder, int port) throws IOException {
        Path source = Files.createDirectories(folder.resolve("storefront")).resolve("Storefront.java");
        Javac.compile(Files.writeString(source, Resources.text(Storefront.class, "storefront.txt")));
        Path requests = new RequestList(Loopback.origin(port))
                .get("/cart")
                .get("/search?lamp")
                .get("/stock")
                .write(folder.resolve("requests.http"));
        return new Storefront(folder, requests, port);
    }

    public List<String> command() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                folder.toString(),
                "storefront.Storefront",
                Integer.toString(port));
    }
}
