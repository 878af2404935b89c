package dev.sonde.benchmarks.search;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.ExampleShop;
import dev.sonde.examples.FusekiChain;
import dev.sonde.examples.MavenJars;
import dev.sonde.examples.SearchDemo;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A server, and the sizes of a search of it. The sizes were chosen only to fit a run's duration, and are the same for every strategy. */
enum Subject {
    SHOP(3_500, 8, 15),
    WIREMOCK(1_000, 6, 12),
    FUSEKI(1_000, 6, 12);

    // With data as large as the demo's, a run of 20 s would end in the second generation.
    private static final List<Integer> WIREMOCK_PARTS = List.of(3, 3, 4);
    private static final int FUSEKI_LINKS = 100;

    // The paper's rates.
    private static final double CROSSOVER = 0.3;
    private static final double MUTATION = 0.1;

    private static final int TOURNAMENT = 3;
    private static final int UNTIL_THE_BUDGET_ENDS = 1_000_000;

    /** What a user would give to {@code sonde search}. */
    record Deployment(
            List<String> command,
            Path requests,
            @Nullable Path setup,
            @Nullable Path login) {}

    final int budget;
    final int length;
    final int population;

    Subject(int budget, int length, int population) {
        this.budget = budget;
        this.length = length;
        this.population = population;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Breeding breeding(Strategy strategy, long seed) {
        return new Breeding(
                strategy,
                1,
                length,
                population,
                UNTIL_THE_BUDGET_ENDS,
                new Breeding.Operators(TOURNAMENT, CROSSOVER, MUTATION),
                0,
                seed);
    }

    /** Fetches the server and writes its files into the folder. */
    Deployment deploy(Checkout checkout, Path folder, int port) throws IOException, InterruptedException {
        Path java = Path.of(Checkout.java().get(0));
        MavenJars jars = new MavenJars(checkout.cache("jars"));
        return switch (this) {
            case SHOP -> {
                ExampleShop shop = new ExampleShop(checkout.root().resolve("support/shop"));
                yield new Deployment(shop.command(java, port), shop.requests(), null, shop.login());
            }
            case WIREMOCK -> {
                SearchDemo demo = SearchDemo.write(folder, jars.fetch(SearchDemo.WIREMOCK), port, WIREMOCK_PARTS);
                yield new Deployment(demo.serverCommand(), demo.requests(), null, null);
            }
            case FUSEKI -> {
                FusekiChain chain = new FusekiChain(port, FUSEKI_LINKS);
                List<String> command = new ArrayList<>(chain.command(java, jars.fetch(FusekiChain.FUSEKI)));
                // Fuseki would otherwise unpack its files into the working folder.
                command.add(1, "-DFUSEKI_BASE=" + folder.resolve("run"));
                yield new Deployment(
                        command,
                        SparqlPool.write(chain, folder.resolve("queries.http")),
                        chain.writeSetup(folder.resolve("setup.http")),
                        null);
            }
        };
    }
}
