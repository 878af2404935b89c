package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.programs.Compilation;
import dev.sonde.benchmarks.programs.WorkServer;
import dev.sonde.examples.ExampleShop;
import dev.sonde.examples.MavenJars;
import java.io.File;
import java.io.IOException;
import java.util.List;

/** A server, and how it is loaded. */
enum Workload {
    H2(1, 3000, 25, ""),
    JAVAC(1, 150, 2, "com.sun.tools.javac"),
    SHOP(4, 6000, 60, "");

    final int clients;
    final int warmUpRequests;
    final int requestsATurn;

    /** Empty for the default, which is all code outside the JDK. */
    final String include;

    Workload(int clients, int warmUpRequests, int requestsATurn, String include) {
        this.clients = clients;
        this.warmUpRequests = warmUpRequests;
        this.requestsATurn = requestsATurn;
        this.include = include;
    }

    /**
     * For the warm-up. Code that runs once a request, the server's and an agent's, is compiled for good only after 15,000
     * of them, and would otherwise be compiled during the measurement. The shop has no request that does nothing.
     */
    int emptyRequestsATurn() {
        return this == SHOP ? 0 : 18_000 * requestsATurn / warmUpRequests;
    }

    /** What follows the JVM's flags. */
    List<String> arguments(CostSetup setup, int port) throws IOException, InterruptedException {
        if (this == SHOP) {
            return List.of(
                    "-jar",
                    new ExampleShop(setup.checkout().root().resolve("support/shop"))
                            .jar()
                            .toString(),
                    "--server.port=" + port,
                    // A side is idle while the later ones warm up.
                    "--server.servlet.session.timeout=1h");
        }
        // The compiled package refers to the rest of its library.
        String libraries = this == H2
                ? Checkout.home(org.h2.Driver.class).toString()
                : Checkout.home(MavenJars.class) + File.pathSeparator + setup.jar(Compilation.CLASSES);
        return List.of(
                "-cp",
                Checkout.home(WorkServer.class) + File.pathSeparator + libraries,
                WorkServer.class.getName(),
                Integer.toString(port),
                this == H2 ? "h2" : setup.jar(Compilation.SOURCES).toString());
    }

    List<String> paths() {
        return this == SHOP
                ? List.of(
                        "/products?page=2",
                        "/products/7",
                        "/products/23/reviews",
                        "/categories/lamps",
                        "/search?q=oak",
                        "/account")
                : List.of("/work");
    }
}
