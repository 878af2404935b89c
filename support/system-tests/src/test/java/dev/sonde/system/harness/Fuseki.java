package dev.sonde.system.harness;

import static dev.sonde.examples.FusekiChain.target;

import dev.sonde.examples.FusekiChain;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.RequestList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link FusekiChain} that is long enough for its closure to stand far above noise. */
public record Fuseki(int port) {
    public static final int LINKS = 560;

    public List<String> command(Path java) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(new FusekiChain(port, LINKS).command(java, Prerequisites.jar(FusekiChain.FUSEKI)));
        command.addAll(1, Jdks.BRIEF);
        return command;
    }

    /** Writes the file for {@code --setup}, which loads the chain. */
    public Path writeSetup(Path file) throws IOException {
        return new FusekiChain(port, LINKS).writeSetup(file);
    }

    /** Writes 40 quick queries and {@link FusekiChain#SLOW_QUERY}. */
    public Path writePool(Path file) throws IOException {
        RequestList pool = new RequestList(Loopback.origin(port));
        for (int i = 1; i <= 20; i++) {
            pool.get(target("SELECT ?o { <urn:n" + 13 * i + "> <urn:next> ?o }"));
            pool.get(target("ASK { ?s <urn:next> <urn:n" + 17 * i + "> }"));
            if (i == 12) {
                pool.get(target(FusekiChain.SLOW_QUERY));
            }
        }
        return pool.write(file);
    }
}
