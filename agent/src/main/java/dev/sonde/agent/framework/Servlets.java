package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any servlet container that has no hooks of its own here. Its request is seen only while a servlet or filter runs. */
public final class Servlets {
    public static final HeadReader HEAD =
            new HeadReader(Getter.of("getMethod"), Getter.of("getRequestURI"), Getter.byName("getHeader"));

    private static final Getter DISPATCH = Getter.of("getDispatcherType");
    private static final Getter ASYNC = Getter.of("isAsyncStarted");
    private static final Getter STATUS = Getter.of("getStatus");
    private static final String PAIR = "\\(L[^;]*servlet/(http/Http)?ServletRequest;L[^;]*ServletResponse;";

    /** Looked for in every class; javax and jakarta are alike in this. */
    static final List<HookPoint> POINTS = List.of(
            around("service", PAIR + "\\)V", Hook.SERVLET, parameter(0)).with(parameter(1)),
            around("doFilter", PAIR + "(L[^;]*FilterChain;)?\\)V", Hook.SERVLET, parameter(0))
                    .with(parameter(1)));

    private Servlets() {}

    /** False for an asynchronous or error dispatch, which belongs to a request that has begun. */
    public static boolean isFirstDispatch(Object request) {
        String dispatch = DISPATCH.text(request);
        return dispatch == null || dispatch.equals("REQUEST");
    }

    public static boolean answersLater(Object request) {
        return ASYNC.get(request) instanceof Boolean later && later;
    }

    public static int status(@Nullable Object response) {
        return STATUS.number(response);
    }
}
