package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.RESULT;
import static dev.sonde.agent.hook.Operand.THIS;

import dev.sonde.agent.hook.Hook;

/** The HTTP client of Vert.x 4 and 5. A request is sent by a listener of the future that {@code request} returns. */
final class VertxClient extends Client {
    private static final String OPTIONS = "\\(L[^;]*/RequestOptions;";

    VertxClient() {
        in(
                "vertx/core/http/impl/HttpClientImpl",
                exit("request", OPTIONS + "\\).*", Hook.OUTCALL_BUILT, RESULT),
                around("request", OPTIONS + "L[^;]*/Handler;\\)V", Hook.OUTCALL_STARTS, THIS));
        in("vertx/core/impl/future/FutureImpl", around("addListener", ANY, Hook.OUTCALL_RESUMES, THIS));
    }
}
