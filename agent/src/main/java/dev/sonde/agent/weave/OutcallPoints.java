package dev.sonde.agent.weave;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.RESULT;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.bitsOf;
import static dev.sonde.agent.hook.Operand.parameter;
import static dev.sonde.agent.hook.Operand.text;

import dev.sonde.agent.framework.R2dbc;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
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
                    around("send", REQUEST + "\\).*", Hook.SEND, parameter(0)),
                    exit("sendAsync", REQUEST + "L[^;]*PushPromiseHandler;\\).*", Hook.SENT, RESULT)
                            .with(parameter(0))),
            "sun/net/www/protocol/http/HttpURLConnection",
            List.of(around("getInputStream", ANY, Hook.SEND, THIS)));

    private static final List<HookPoint> IN_LIBRARIES = inLibraries();

    /** What tells repeated statements apart: their parameters, and whether they are batches. */
    static final List<HookPoint> OF_PARAMETERS = ofParameters();

    private OutcallPoints() {}

    private static List<HookPoint> ofParameters() {
        List<HookPoint> points = new ArrayList<>(List.of(entry("addBatch", "\\(\\)V", Hook.BATCH, THIS)));
        for (String type : "Boolean Byte Short Int Long Float Double Null".split(" ", -1)) {
            points.add(entry("set".concat(type), "\\(I.*", Hook.BIND, THIS).numbered(bitsOf(1)));
        }
        for (String type :
                ("String NString BigDecimal Bytes Date Time Timestamp Object Array URL SQLXML Blob Clob NClob"
                                + " BinaryStream CharacterStream NCharacterStream AsciiStream")
                        .split(" ", -1)) {
            points.add(entry("set".concat(type), "\\(I.*", Hook.BIND, THIS).with(parameter(1)));
        }
        List<HookPoint> inStatements = new ArrayList<>();
        for (HookPoint point : points) {
            inStatements.add(point.beside(LibraryPoints.STATEMENT));
        }
        return List.copyOf(inStatements);
    }

    private static List<HookPoint> inLibraries() {
        List<HookPoint> ofStatements = new ArrayList<>();
        for (String name : LibraryPoints.EXECUTES) {
            ofStatements.add(around(name, "\\(\\).*", Hook.EXECUTE, THIS));
            ofStatements.add(around(name, WITH_SQL, Hook.EXECUTE, THIS).with(parameter(0)));
        }
        ofStatements.add(entry("addBatch", WITH_SQL, Hook.BATCH, THIS).with(parameter(0)));
        ofStatements.add(entry("close", "\\(\\)V", Hook.DISCARD, THIS));
        List<HookPoint> points = new ArrayList<>();
        ofStatements.forEach(point -> points.add(point.beside(LibraryPoints.STATEMENT)));
        for (String name : List.of("prepareStatement", "prepareCall")) {
            points.add(exit(name, WITH_SQL + "\\)Ljava/sql/\\w+Statement;", Hook.PREPARE, RESULT)
                    .with(parameter(0)));
        }
        for (String name : List.of("commit", "rollback")) {
            points.add(
                    around(name, "\\(\\)V", Hook.EXECUTE, THIS).with(text(name)).beside(LibraryPoints.CONNECTION));
        }
        points.add(around(
                        "doExecute",
                        "\\(L[^;]*/HttpHost;L[^;]*HttpRequest;L[^;]*HttpContext;\\)L[^;]*CloseableHttpResponse;",
                        Hook.SEND,
                        parameter(1))
                .with(parameter(0)));
        for (String name : List.of("getResponseWithInterceptorChain", "getResponseWithInterceptorChain$okhttp")) {
            points.add(around(name, "\\(\\)L[^;]*/Response;", Hook.SEND, THIS));
        }
        return List.copyOf(points);
    }

    static List<HookPoint> in(String className, boolean ofJdk) {
        if (ofJdk) {
            return IN_JDK.getOrDefault(className, List.of());
        }
        List<HookPoint> ofDriver = R2dbc.pointsOfDriver(className);
        if (ofDriver.isEmpty()) {
            return IN_LIBRARIES;
        }
        List<HookPoint> points = new ArrayList<>(IN_LIBRARIES);
        points.addAll(ofDriver);
        return points;
    }
}
