package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/**
 * Tomcat 9 to 11. A request begins in the engine, since reading its head any earlier would change how Tomcat parses it.
 */
final class Tomcat extends HttpServer {
    private final Getter requestOfPart = Getter.of("request");
    private final Getter status = Getter.of("getResponse", "getStatus");
    private final Getter dispatching = Getter.of("isAsyncDispatching");
    private final Getter requestOfResponse = Getter.of("getRequest");

    Tomcat() {
        super(Servlets.HEAD);
        in("catalina/core/StandardEngineValve", around("invoke", ANY, Hook.REQUEST, parameter(0)));
        in(
                "catalina/core/AsyncContextImpl",
                entry("complete", "\\(\\)V", Hook.ANSWER_ORDERED, THIS),
                entry("dispatch", "\\(L[^;]*ServletContext;.*", Hook.ANSWER_ORDERED, THIS));
        in(
                "catalina/connector/Response",
                exit("finishResponse", ANY, Hook.ANSWERED, THIS),
                around("finishResponse", ANY, Hook.REQUEST_CONTINUES, THIS));
        in("catalina/connector/Request", entry("recycle", "\\(\\)V", Hook.REQUEST_CLOSED, THIS));
    }

    @Override
    public @Nullable Object request(Hook hook, Object subject) {
        return switch (hook) {
            case ANSWER_ORDERED -> requestOfPart.get(subject);
            case ANSWERED, REQUEST_CONTINUES -> requestOfResponse.get(subject);
            default -> subject;
        };
    }

    @Override
    public boolean isNew(Object request) {
        return !(dispatching.get(request) instanceof Boolean again && again);
    }

    @Override
    public int status(Object request) {
        return status.number(request);
    }
}
