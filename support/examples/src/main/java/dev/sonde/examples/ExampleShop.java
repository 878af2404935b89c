package dev.sonde.examples;

import java.nio.file.Path;
import java.util.List;

/** The files of the module {@code shop} in a checkout, once it is packaged. */
public record ExampleShop(Path module) {
    public Path jar() {
        return module.resolve("target/shop.jar");
    }

    public Path requests() {
        return module.resolve("requests.http");
    }

    public Path login() {
        return module.resolve("login.http");
    }

    /** The command that serves the shop on loopback. */
    public List<String> command(Path java, int port) {
        return List.of(java.toString(), "-jar", jar().toString(), "--server.port=" + port);
    }
}
