package dev.sonde.agent.weave;

import static dev.sonde.agent.weave.HookPoint.ANY;
import static dev.sonde.agent.weave.HookPoint.at;

import dev.sonde.agent.weave.HookPoint.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where statements and outbound HTTP calls are made. Libraries are told by their methods, which shading leaves alone. */
final class OutcallPoints {
    private static final String WITH_SQL = "\\(Ljava/lang/String;.*";
    private static final String REQUEST = "\\(Ljava/net/http/HttpRequest;L[^;]*BodyHandler;";

    private static final Map<String, List<HookPoint>> IN_JDK = Map.of(
            "jdk/internal/net/http/HttpClientImpl",
            List.of(
                    at("send", REQUEST + "\\).*", Hook.SEND, Placement.AROUND, 1),
                    at(
                            "sendAsync",
                            REQUEST + "L[^;]*PushPromiseHandler;\\).*",
                            Hook.SENT,
                            Placement.RESULT_OF_CALL,
                            1)),
            "sun/net/www/protocol/http/HttpURLConnection",
            List.of(at("getInputStream", ANY, Hook.SEND, Placement.AROUND, 0)));

    private static final List<HookPoint> IN_LIBRARIES = inLibraries();

    private OutcallPoints() {}

    private static List<HookPoint> inLibraries() {
        List<HookPoint> ofStatements = new ArrayList<>();
        for (String name : LibraryPoints.EXECUTES) {
            ofStatements.add(at(name, "\\(\\).*", Hook.EXECUTE, Placement.AROUND, 0));
            ofStatements.add(at(name, WITH_SQL, Hook.EXECUTE, Placement.AROUND_PAIR, 0));
        }
        ofStatements.add(at("addBatch", WITH_SQL, Hook.BATCH, Placement.ENTRY_OF_PAIR, 0));
        ofStatements.add(at("close", "\\(\\)V", Hook.DISCARD, Placement.ENTRY, 0));
        List<HookPoint> points = new ArrayList<>();
        ofStatements.forEach(point -> points.add(point.beside(LibraryPoints.STATEMENT)));
        for (String name : List.of("prepareStatement", "prepareCall")) {
            points.add(at(name, WITH_SQL + "\\)Ljava/sql/\\w+Statement;", Hook.PREPARE, Placement.RESULT_OF_CALL, 1));
        }
        for (String name : List.of("commit", "rollback")) {
            points.add(HookPoint.named(name, "\\(\\)V", Hook.COMMIT, Placement.AROUND, name)
                    .beside(LibraryPoints.CONNECTION));
        }
        points.add(at(
                "doExecute",
                "\\(L[^;]*/HttpHost;L[^;]*HttpRequest;L[^;]*HttpContext;\\)L[^;]*CloseableHttpResponse;",
                Hook.SEND,
                Placement.AROUND_SECOND,
                2));
        for (String name : List.of("getResponseWithInterceptorChain", "getResponseWithInterceptorChain$okhttp")) {
            points.add(at(name, "\\(\\)L[^;]*/Response;", Hook.SEND, Placement.AROUND, 0));
        }
        return List.copyOf(points);
    }

    static List<HookPoint> in(String className, boolean ofJdk) {
        return ofJdk ? IN_JDK.getOrDefault(className, List.of()) : IN_LIBRARIES;
    }
}
