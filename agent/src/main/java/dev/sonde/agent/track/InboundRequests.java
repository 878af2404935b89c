package dev.sonde.agent.track;

import dev.sonde.agent.weave.Hook;
import org.jspecify.annotations.Nullable;

/** Begins an execution for each HTTP request that a server hands to the application. */
final class InboundRequests {
    private final HandOverTracker handOvers;
    private final Traces traces;
    private final @Nullable UseCases useCases;
    private final Losses losses;

    /** Without use cases, only the requests that a search has numbered count. */
    InboundRequests(HandOverTracker handOvers, Traces traces, @Nullable UseCases useCases, Losses losses) {
        this.handOvers = handOvers;
        this.traces = traces;
        this.useCases = useCases;
        this.losses = losses;
    }

    @Nullable
    ExecutionSegment enter(Hook server, Object subject, @Nullable Object context) {
        try {
            if (server == Hook.NETTY) {
                return read(subject, context);
            }
            return handOvers.isAtRoot() ? null : serve(new HttpRequestView(server, subject));
        } catch (NoSuchMethodException notHttp) {
            return null;
        } catch (ReflectiveOperationException e) {
            losses.hookFailed(e);
            return null;
        }
    }

    /** In Netty a request's body may come in later messages, so its channel is handed over like a task. */
    private @Nullable ExecutionSegment read(Object message, @Nullable Object context)
            throws ReflectiveOperationException {
        boolean ofHttp = Reflection.has(message, "decoderResult");
        Object channel = ofHttp && !handOvers.isInTask() ? Reflection.call(context, "channel") : null;
        if (channel == null) {
            return null;
        }
        ExecutionSegment segment;
        if (Reflection.has(message, "uri")) {
            // The last request's end may never have reached a handler.
            handOvers.withdraw(channel);
            segment = serve(new HttpRequestView(Hook.NETTY, message));
        } else {
            segment = handOvers.carryOn(channel);
        }
        if (segment != null && !Reflection.has(message, "trailingHeaders")) {
            handOvers.handOver(channel);
        }
        return segment;
    }

    private @Nullable ExecutionSegment serve(HttpRequestView request) throws ReflectiveOperationException {
        if (useCases != null) {
            return handOvers.begin(useCases.beginRequest(Routes.name(request.method(), request.path())), 0, false);
        }
        long number = request.requestNumber();
        RunningExecution execution =
                number == 0 ? null : traces.begin(Routes.name(request.method(), request.path()), number);
        return execution == null ? null : handOvers.begin(execution, 0, false);
    }
}
