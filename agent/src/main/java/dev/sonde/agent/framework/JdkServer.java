package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JDK's own HTTP server. It makes an event of each answer that has been written. */
final class JdkServer extends HttpServer {
    private final Getter exchangeOfFacade = Getter.of("impl");
    private final Getter exchangeOfTask = Getter.of("tx");
    private final Getter closed = Getter.of("connection", "closed");
    private final Getter status = Getter.of("getResponseCode");

    JdkServer() {
        super(new HeadReader(
                Getter.of("getRequestMethod"),
                Getter.of("getRequestURI", "getRawPath"),
                Getter.byName("getRequestHeaders", "getFirst")));
        in("com/sun/net/httpserver/Filter$Chain", around("doFilter", ANY, Hook.REQUEST, parameter(0)));
        in("sun/net/httpserver/Event", exit("<init>", ANY, Hook.ANSWERED, parameter(0)));
        in("sun/net/httpserver/ExchangeImpl", exit("close", "\\(\\)V", Hook.REQUEST_CLOSED, THIS));
        in("sun/net/httpserver/ServerImpl$Exchange", exit("run", "\\(\\)V", Hook.REQUEST_CLOSED, THIS));
    }

    @Override
    public @Nullable Object request(Hook hook, Object subject) {
        if (hook == Hook.REQUEST) {
            // A filter may pass on an exchange that it has answered.
            return status.number(subject) < 0 ? exchangeOfFacade.get(subject) : null;
        }
        if (hook == Hook.ANSWERED) {
            return subject;
        }
        boolean isClosed = closed.get(subject) instanceof Boolean known && known;
        return isClosed ? Objects.requireNonNullElse(exchangeOfTask.get(subject), subject) : null;
    }

    @Override
    public int status(Object exchange) {
        return status.number(exchange);
    }
}
