package dev.sonde.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.examples.MavenJars.Artifact;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Apache Jena's SPARQL server, over a chain of triples in memory. */
public record FusekiChain(int port, int links) {
    public static final Artifact FUSEKI = new Artifact("org.apache.jena", "jena-fuseki-server", "5.6.0");

    /** The transitive closure of the chain, whose cost grows with the square of its length. */
    public static final String SLOW_QUERY = "SELECT (COUNT(*) AS ?n) { ?s <urn:next>+ ?o }";

    public static final String UPDATE_TARGET = "/ds/update";
    public static final String UPDATE_TYPE = "application/sparql-update";

    public List<String> command(Path java, Path fusekiJar) {
        List<String> command = new ArrayList<>(List.of(java.toString(), "-jar", fusekiJar.toString()));
        command.addAll(List.of("--localhost", "--port", Integer.toString(port), "--ping", "-q"));
        command.addAll(List.of("--set", "arq:httpServiceAllowed=false", "--timeout=20000", "--mem", "--update", "/ds"));
        return command;
    }

    /** The update that loads a chain. */
    public static String insert(int links) {
        return IntStream.range(0, links)
                .mapToObj(i -> "<urn:n" + i + "> <urn:next> <urn:n" + (i + 1) + "> .")
                .collect(Collectors.joining(" ", "INSERT DATA { ", " }"));
    }

    /** The path and query that run a SPARQL query. */
    public static String target(String sparql) {
        return "/ds/query?query=" + URLEncoder.encode(sparql, UTF_8);
    }

    /** Writes the file for {@code --setup}, which loads the chain. */
    public Path writeSetup(Path file) throws IOException {
        return new RequestList(Loopback.origin(port))
                .post(UPDATE_TARGET, UPDATE_TYPE, insert(links))
                .write(file);
    }
}
