package dev.sonde.system;

import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.StackApps;
import dev.sonde.system.harness.StackClient.Protocol;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The table of the stacks that Sonde follows. {@link StacksIT} runs each row, and the manual prints them. To add one, write
 * its application under {@code src/test/stacks}, and add its row here.
 */
@SuppressWarnings("ImmutableEnumChecker") // A row is changed only while its constant is made.
enum ServerStack {
    SPRING_MVC(row("Spring MVC on Tomcat", "One thread, and an error dispatch", 17)
            .runs("spring-mvc", "stacks.SpringMvcApp")
            .templates()
            .failing()),
    SPRING_MVC_ASYNC(row(
                    "Spring MVC, asynchronous",
                    "A timer, a `CompletableFuture`, a second dispatch, and an error dispatch",
                    17)
            .runs("spring-mvc", "stacks.SpringMvcApp")
            .under("/async")
            .templates()
            .failing()),
    SPRING_MVC_VIRTUAL(row("Spring MVC on virtual threads", "A virtual thread that parks", 25)
            .runs("spring-mvc", "-Dspring.threads.virtual.enabled=true", "stacks.SpringMvcApp")
            .templates()),
    SPRING_WEBFLUX(row("Spring WebFlux on Reactor Netty", "`Mono.delay`, then a Reactor worker", 17)
            .runs("spring-webflux", "stacks.SpringWebFluxApp")
            .templates()),
    JETTY_12(row("Jetty 12", "A timer and a pool, which completes the callback", 25)
            .runs("plain", "stacks.Jetty12App")),
    JETTY_9(row("Jetty 9", "`startAsync`, a timer and a pool", 17).runs("jetty9", "stacks.Jetty9App")),
    UNDERTOW(row("Undertow without servlets", "A dispatch to a worker, or a timer and a pool", 17)
            .runs("plain", "stacks.UndertowApp")
            .templates()),
    NETTY(row("Netty, HTTP/1.1", "A timer and a pool, then the event loop", 17).runs("plain", "stacks.NettyApp")),
    NETTY_HTTP_2(row("Netty, HTTP/2", "The same, on streams of one connection", 25)
            .runs("plain", "stacks.NettyHttp2App")
            .speaks(Protocol.HTTP_2)),
    VERTX(row("Vert.x Web", "Ordered `executeBlocking`, with one queue for all routes", 17)
            .runs("plain", "stacks.VertxApp")
            .templates()),
    QUARKUS(row("Quarkus, blocking", "The event loop, then a worker", 17)
            .runs("quarkus")
            .templates()),
    QUARKUS_REACTIVE(row("Quarkus, reactive", "Mutiny's `delayIt` and `emitOn`", 25)
            .runs("quarkus")
            .under("/async")
            .templates()),
    MICRONAUT(row("Micronaut", "`@ExecuteOn`, or a `CompletableFuture`", 17)
            .runs("micronaut", "stacks.MicronautApp")
            .templates()),
    JDK(row("The JDK's server", "One thread of its executor", 25).runs("plain", "stacks.JdkApp")),
    GRPC(row("gRPC", "Its serialising executor", 17)
            .runs("plain", "stacks.GrpcApp")
            .speaks(Protocol.GRPC)),
    GRPC_SHADED(row("gRPC with shaded Netty", "Its serialising executor", 25)
            .runs("plain", "stacks.GrpcApp", "shaded")
            .speaks(Protocol.GRPC)),
    COROUTINES(row("Kotlin coroutines, on the JDK's server", "`launch` and `delay` on `Dispatchers.Default`", 17)
            .runs("plain", "stacks.CoroutinesApp")),
    OWN_QUEUE(row("The JDK's server, with threads of your own", "A `BlockingQueue` of exchanges", 17)
            .runs("plain", "stacks.OwnQueueApp")
            .mayBePartial());

    private final Row row;

    ServerStack(Row row) {
        this.row = row;
    }

    List<String> command(int port) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(Jdks.java(row.jdk).toString(), "-Xverify:all", "-Dport=" + port));
        command.addAll(Jdks.BRIEF);
        command.addAll(StackApps.launchArguments(row.module));
        command.addAll(row.arguments);
        return command;
    }

    Protocol protocol() {
        return row.protocol;
    }

    /** The path that answers at once. */
    String ping() {
        return path("", "Ping");
    }

    String cheap() {
        return path(row.prefix, "Cheap");
    }

    String dear() {
        return path(row.prefix, "Dear");
    }

    private String path(String prefix, String route) {
        return row.protocol == Protocol.GRPC ? "/stacks.Shop/" + route : prefix + "/" + route.toLowerCase(Locale.ROOT);
    }

    String useCase(String path) {
        return row.protocol == Protocol.GRPC ? "gRPC " + path.substring(1) : "GET " + path;
    }

    /** Whether its framework has route templates, so that it serves {@link StackLoad#PROFILE}. */
    boolean templates() {
        return row.templates;
    }

    /** Whether it serves {@code /fail}. */
    boolean failing() {
        return row.failing;
    }

    boolean mayBePartial() {
        return row.mayBePartial;
    }

    static String manualTable() {
        StringBuilder table = new StringBuilder("""
                | Stack | A request passes through | Latency and samples | Named by | `search` |
                |---|---|---|---|---|
                """);
        for (ServerStack stack : values()) {
            table.append("| " + String.join(" | ", stack.manualCells()) + " |\n");
        }
        return table.toString();
    }

    private List<String> manualCells() {
        String name = row.templates ? "Template" : "Path";
        return List.of(
                row.title,
                row.passesThrough,
                row.mayBePartial ? "Right latency, or `partial`" : "Whole",
                row.protocol == Protocol.GRPC ? "Service and method" : name,
                "Names the method");
    }

    private static Row row(String title, String passesThrough, int jdk) {
        return new Row(title, passesThrough, jdk);
    }

    private static final class Row {
        final String title;
        final String passesThrough;
        final int jdk;
        String module = "";
        List<String> arguments = List.of();
        String prefix = "";
        Protocol protocol = Protocol.HTTP_1;
        boolean templates;
        boolean failing;
        boolean mayBePartial;

        Row(String title, String passesThrough, int jdk) {
            this.title = title;
            this.passesThrough = passesThrough;
            this.jdk = jdk;
        }

        /** The module under {@code src/test/stacks}, and what follows its class path on the command line. */
        Row runs(String module, String... arguments) {
            this.module = module;
            this.arguments = List.of(arguments);
            return this;
        }

        /** What comes before the paths of the cheap and the dear route. */
        Row under(String prefix) {
            this.prefix = prefix;
            return this;
        }

        Row speaks(Protocol protocol) {
            this.protocol = protocol;
            return this;
        }

        Row templates() {
            templates = true;
            return this;
        }

        Row failing() {
            failing = true;
            return this;
        }

        Row mayBePartial() {
            mayBePartial = true;
            return this;
        }
    }
}
