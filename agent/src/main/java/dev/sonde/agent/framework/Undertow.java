package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Undertow, with or without servlets. Each dispatch of an exchange to a thread runs a root handler again. */
final class Undertow extends HttpServer {
    private final Getter complete = Getter.of("isResponseComplete");
    private final Getter status = Getter.of("getStatusCode");

    Undertow() {
        super(new HeadReader(
                Getter.of("getRequestMethod"),
                Getter.of("getRequestURI"),
                Getter.byName("getRequestHeaders", "getFirst")));
        in("undertow/server/Connectors", around("executeRootHandler", ANY, Hook.REQUEST, parameter(1)));
        in("undertow/server/HttpServerExchange", entry("terminateResponse", ANY, Hook.ANSWERED, THIS));
    }

    @Override
    public @Nullable Object request(Hook hook, Object exchange) {
        return hook == Hook.REQUEST && complete.get(exchange) instanceof Boolean done && done ? null : exchange;
    }

    /** A request that asks for HTTP/2 is handled again as that connection's first stream. */
    @Override
    public int status(Object exchange) {
        int given = status.number(exchange);
        return given == 101 && "h2c".equals(head.header(exchange, "Upgrade")) ? REPEATED : given;
    }
}
