package dev.sonde.system.harness;

import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars.Artifact;
import dev.sonde.examples.RequestList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Apache Jena's SPARQL server, over a chain of triples in memory. */
public record Fuseki(int port) {
    /** The transitive closure of the chain. */
    public static final String SLOW_QUERY = "SELECT (COUNT(*) AS ?n) { ?s <urn:next>+ ?o }";

    public static final int LINKS = 560;
    public static final String UPDATE_TARGET = "/ds/update";
    public static final String UPDATE_TYPE = "application/sparql-update";

    private static final Artifact FUSEKI = new Artifact("org.apache.jena", "jena-fuseki-server", "5.6.0");

    public List<String> command(Path java) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(java.toString(), "-jar", Prerequisites.jar(FUSEKI).toString()));
        command.addAll(List.of("--localhost", "--port", Integer.toString(port), "--ping", "-q"));
        command.addAll(List.of("--set", "arq:httpServiceAllowed=false", "--timeout=20000", "--mem", "--update", "/ds"));
        return command;
    }

    /** The update that loads the chain. */
    public static String insertChain() {
        return IntStream.range(0, LINKS)
                .mapToObj(i -> "<urn:n" + i + "> <urn:next> <urn:n" + (i + 1) + "> .")
                .collect(Collectors.joining(" ", "INSERT DATA { ", " }"));
    }

    /** The path and query that run a SPARQL query. */
    public static String target(String sparql) {
        return "/ds/query?query=" + Browser.encode(sparql);
    }

    /** Writes the file for {@code --setup}, which loads the chain. */
    public Path writeSetup(Path file) throws IOException {
        return new RequestList(Loopback.origin(port))
                .post(UPDATE_TARGET, UPDATE_TYPE, insertChain())
                .write(file);
    }

    /** Writes 40 quick queries and {@link #SLOW_QUERY}. */
    public Path writePool(Path file) throws IOException {
        RequestList pool = new RequestList(Loopback.origin(port));
        for (int i = 1; i <= 20; i++) {
            pool.get(target("SELECT ?o { <urn:n" + 13 * i + "> <urn:next> ?o }"));
            pool.get(target("ASK { ?s <urn:next> <urn:n" + 17 * i + "> }"));
            if (i == 12) {
                pool.get(target(SLOW_QUERY));
            }
        }
        return pool.write(file);
    }
}
