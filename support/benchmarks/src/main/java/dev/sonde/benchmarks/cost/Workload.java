package dev.sonde.benchmarks.cost;

import java.util.List;

/** A server, and how it is loaded. A turn takes a warm JVM some 50 ms. */
enum Workload {
    /** G1 copies what is left of the start-up in each of its first 15 collections, which take 3,500 requests. */
    H2(1, 20, 180, 200),
    SHOP(4, 240, 100, 0),
    /** After 40,000 requests, its compilers still take a quarter of its CPU time. */
    WEBFLUX(4, 400, 300, 0),
    THREADS(4, 32, 40, 400),
    JAVAC(1, 2, 75, 240);

    final int clients;
    final int requestsATurn;
    final int warmUpTurns;

    /**
     * Added to each turn of the warm-up. Code that runs once a request, the server's and an agent's, is compiled for good
     * only after 15,000 of them, and would otherwise be compiled during the measurement.
     */
    final int emptyRequestsATurn;

    Workload(int clients, int requestsATurn, int warmUpTurns, int emptyRequestsATurn) {
        this.clients = clients;
        this.requestsATurn = requestsATurn;
        this.warmUpTurns = warmUpTurns;
        this.emptyRequestsATurn = emptyRequestsATurn;
    }

    /** Empty for the default, which is all code outside the JDK. */
    List<String> includes() {
        return this == JAVAC ? List.of("com.sun.tools.javac") : List.of();
    }

    boolean hasStatements() {
        return this == H2 || this == SHOP;
    }

    List<String> paths() {
        return switch (this) {
            case SHOP ->
                List.of(
                        "/products?page=2",
                        "/products/7",
                        "/products/23/reviews",
                        "/categories/lamps",
                        "/search?q=oak",
                        "/account");
            case WEBFLUX -> List.of("/orders/7", "/profile/alice");
            case H2, THREADS, JAVAC -> List.of("/work");
        };
    }
}
