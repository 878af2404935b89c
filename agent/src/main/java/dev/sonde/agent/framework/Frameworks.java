package dev.sonde.agent.framework;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All the frameworks that the agent knows. A hook tells its framework by the place in this list. */
public final class Frameworks {
    private static final List<Framework> ALL = List.of(
            new Tomcat(),
            new Jetty9(),
            new Jetty12(),
            new Undertow(),
            new UndertowRoutes(),
            new JdkServer(),
            new Netty(),
            new SpringMvc(),
            new SpringWebFlux(),
            new Vertx(),
            new QuarkusRest(),
            new Micronaut(),
            new Reactor(),
            new Mutiny(),
            new KotlinCoroutines(),
            new SpringWebClient(),
            new ReactorNettyClient(),
            new VertxClient(),
            new GrpcClient(),
            new R2dbc(),
            new Mounts());

    /** The numbers of the frameworks that have a place in a class, by the simple name of its outermost class. */
    private static final Map<String, List<Integer>> BY_CLASS = new HashMap<>();

    private static volatile boolean routerLoaded;

    static {
        for (int number = 0; number < ALL.size(); number++) {
            for (Framework.Place place : ALL.get(number).places) {
                List<Integer> numbers = BY_CLASS.computeIfAbsent(outermost(place.classes()), name -> new ArrayList<>());
                if (!numbers.contains(number)) {
                    numbers.add(number);
                }
            }
        }
    }

    private Frameworks() {}

    public static HttpServer server(int number) {
        return (HttpServer) ALL.get(number);
    }

    public static Router router(int number) {
        return (Router) ALL.get(number);
    }

    public static Client client(int number) {
        return (Client) ALL.get(number);
    }

    /** Whether this JVM has loaded a router, so that a request may still get a template. */
    public static boolean hasRouter() {
        return routerLoaded;
    }

    /** The points to look for in a class that is loaded, or being loaded. */
    public static List<HookPoint> pointsIn(String className, boolean ofJdk) {
        List<HookPoint> points = new ArrayList<>(ofJdk ? List.of() : Servlets.POINTS);
        for (int number : BY_CLASS.getOrDefault(outermost(className), List.of())) {
            for (Framework.Place place : ALL.get(number).places) {
                if (place.classes().endsWith("$")
                        ? className.contains(place.classes())
                        : className.endsWith(place.classes())) {
                    add(place, number, points);
                }
            }
        }
        return points;
    }

    private static void add(Framework.Place place, int number, List<HookPoint> points) {
        for (HookPoint point : place.points()) {
            points.add(point.number().kind() == Operand.Kind.NONE ? point.numbered(Operand.number(number)) : point);
            if (point.hook() == Hook.ROUTE) {
                routerLoaded = true;
            }
        }
    }

    private static String outermost(String className) {
        int start = className.lastIndexOf('/') + 1;
        int end = className.indexOf('$', start);
        return className.substring(start, end < 0 ? className.length() : end);
    }
}
