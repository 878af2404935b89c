package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Vert.x 4 and 5: the listeners of its futures, and the routes of Vert.x Web. */
final class Vertx extends Router {
    private final Getter exact = Getter.of("isExactPath");
    private final Getter path = Getter.of("getPath");

    Vertx() {
        in("vertx/core/impl/future/FutureImpl", entry("addListener", ANY, Hook.AWAIT, parameter(0)));
        in(
                "vertx/core/impl/future/FutureBase",
                around("emitSuccess", ANY, Hook.CALL, parameter(1)),
                around("emitFailure", ANY, Hook.CALL, parameter(1)),
                around("emitResult", ANY, Hook.CALL, parameter(2)));
        in("vertx/ext/web/impl/RouteState", entry("handleContext", ANY, Hook.ROUTE, THIS));
    }

    @Override
    public @Nullable String template(Object route, @Nullable Object detail) {
        return path.text(route);
    }

    /** A route that takes all paths below its own is a filter or a sub-router, and another follows it. */
    @Override
    public boolean isLastStep(Object route) {
        return exact.get(route) instanceof Boolean whole && whole;
    }
}
