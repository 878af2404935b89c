package dev.sonde.benchmarks.search;

import dev.sonde.examples.FusekiChain;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.RequestList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Ordinary queries of many forms, so that there are methods which only some reach, and the chain's closure. */
final class SparqlPool {
    private static final int NODES_PER_FORM = 3;

    private static final List<String> FORMS = List.of(
            "SELECT ?o { NODE <urn:next> ?o }",
            "ASK { ?s <urn:next> NODE }",
            "DESCRIBE NODE",
            "CONSTRUCT { ?o <urn:previous> NODE } { NODE <urn:next> ?o }",
            "SELECT ?c { NODE <urn:next> ?b . ?b <urn:next> ?c }",
            "SELECT ?o ?name { NODE <urn:next> ?o OPTIONAL { ?o <urn:name> ?name } }",
            "SELECT DISTINCT ?n { { NODE <urn:next> ?n } UNION { ?n <urn:next> NODE } } ORDER BY ?n",
            "SELECT ?o { NODE <urn:next> ?o FILTER REGEX(STR(?o), '[0-9]$') }",
            "SELECT ?label { NODE <urn:next> ?o BIND(UCASE(STR(?o)) AS ?label) }",
            "SELECT ?o { VALUES ?s { NODE <urn:n1> } ?s <urn:next> ?o }",
            "SELECT ?p (COUNT(?o) AS ?n) { NODE ?p ?o } GROUP BY ?p",
            "SELECT ?o { NODE <urn:next> ?o FILTER NOT EXISTS { ?o <urn:closed> true } }",
            "SELECT ?o { NODE <urn:next> ?o MINUS { ?o <urn:next> <urn:n2> } }",
            "SELECT ?o { { SELECT ?o { NODE <urn:next> ?o } LIMIT 1 } }");

    private SparqlPool() {}

    static Path write(FusekiChain chain, Path file) throws IOException {
        RequestList pool = new RequestList(Loopback.origin(chain.port()));
        for (int i = 0; i < NODES_PER_FORM * FORMS.size(); i++) {
            String node = "<urn:n" + (1 + 13 * i % chain.links()) + ">";
            pool.get(FusekiChain.target(FORMS.get(i % FORMS.size()).replace("NODE", node)));
        }
        return pool.get(FusekiChain.target(FusekiChain.SLOW_QUERY)).write(file);
    }
}
