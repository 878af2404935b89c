package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;

/** Where servers are told the path of a context, a servlet or a handler. Routers' templates lack those parts of a route. */
final class Mounts extends Framework {
    Mounts() {
        in("sun/net/httpserver/ServerImpl", path("createContext"));
        in("catalina/core/StandardContext", path("setPath"), path("addServletMappingDecoded"));
        in("jetty/server/handler/ContextHandler", path("setContextPath"));
        in("jetty/http/pathmap/ServletPathSpec", path("<init>"));
        in("undertow/servlet/api/DeploymentInfo", path("setContextPath"));
        in("undertow/servlet/api/ServletInfo", path("addMapping"));
        in("undertow/server/handlers/PathHandler", path("addPrefixPath"), path("addExactPath"));
        in("jersey/server/model/Resource$Builder", path("path"), path("addChildResource"));
    }

    private static HookPoint path(String method) {
        return exit(method, "\\(Ljava/lang/String;.*", Hook.MOUNTS_PATH, parameter(0));
    }
}
