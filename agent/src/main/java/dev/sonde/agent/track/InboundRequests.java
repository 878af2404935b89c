package dev.sonde.agent.track;

import dev.sonde.agent.budget.Allowance;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Frameworks;
import dev.sonde.agent.framework.HeadReader;
import dev.sonde.agent.framework.HttpServer;
import dev.sonde.agent.framework.Router;
import dev.sonde.agent.framework.Servlets;
import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** Begins an execution for each HTTP request, and ends it when the answer is written or the connection closes. */
final class InboundRequests implements HookHandler {
    /** The open requests, by the server's object for each; for Netty, the oldest of each connection. */
    final IdentityTable<InboundRequest> open;

    private final HandOverTracker handOvers;
    private final Traces traces;
    private final @Nullable RequestNames names;
    private final Allowance room;

    /** Without names, only the requests that a search has numbered count. */
    InboundRequests(HandOverTracker handOvers, Traces traces, @Nullable RequestNames names, HeapBudget budget) {
        this.handOvers = handOvers;
        this.traces = traces;
        this.names = names;
        this.open = new IdentityTable<>(budget);
        this.room = new Allowance(budget);
    }

    @Override
    public @Nullable Object enter(Hook hook, Object subject, @Nullable Object detail, int framework) {
        if (hook == Hook.ROUTE) {
            route(Frameworks.router(framework), subject, detail);
            return null;
        }
        return hook == Hook.SERVLET
                ? enterServlet(subject, detail)
                : enter(hook, Frameworks.server(framework), subject, detail);
    }

    /** Handles the hooks of an {@link HttpServer}. */
    @Nullable
    Object enter(Hook hook, HttpServer server, Object subject, @Nullable Object detail) {
        if (hook == Hook.REQUEST && isServing(server)) {
            return null;
        }
        Object key = server.request(hook, subject);
        if (key == null) {
            return null;
        }
        boolean ends = hook == Hook.ANSWERED || hook == Hook.REQUEST_CLOSED;
        InboundRequest request = ends ? open.take(key) : open.find(key);
        if (request == null) {
            return hook == Hook.REQUEST && server.isNew(key)
                    ? begin(server, key, detail == null ? subject : detail)
                    : null;
        }
        switch (hook) {
            case ANSWER_ORDERED -> noticeThread(request);
            case ANSWERED -> answered(request, server.status(key));
            case REQUEST_CLOSED -> end(request, server.statusOfClosed(detail));
            default -> {
                return handOvers.join(request.execution);
            }
        }
        return null;
    }

    /** Whether this thread is inside the server's own call for an open request, as when one filter calls the next. */
    private boolean isServing(HttpServer server) {
        ExecutionSegment segment = handOvers.live();
        InboundRequest request = segment == null || segment.depth > 0 ? null : segment.execution.nearestRequest();
        return request != null && request.server == server && !request.isOver();
    }

    private @Nullable InboundRequest begin(HttpServer server, Object key, Object head) {
        InboundRequest request = begin(server.head, head);
        if (request != null) {
            request.server = server;
            request.hostRequest = key;
            await(request, key);
        }
        return request;
    }

    @Nullable
    InboundRequest enterServlet(Object servletRequest, @Nullable Object servletResponse) {
        ExecutionSegment segment = handOvers.live();
        InboundRequest outer = segment == null ? null : segment.execution.nearestRequest();
        if ((segment != null && segment.depth == 0)
                || (outer != null && !outer.isOver())
                || !Servlets.isFirstDispatch(servletRequest)) {
            return null;
        }
        InboundRequest request = begin(Servlets.HEAD, servletRequest);
        if (request != null) {
            request.hostRequest = servletRequest;
            request.servletResponse = servletResponse;
        }
        return request;
    }

    @Nullable
    InboundRequest begin(HeadReader reader, Object head) {
        String method = reader.method().text(head);
        String target = reader.target().text(head);
        if (method == null || target == null) {
            return null;
        }
        String header = wantedHeader();
        return begin(method, Routes.pathOf(target), header == null ? null : reader.header(head, header));
    }

    /** The one header that is read: a search's number, or else the trace's id if that is kept. */
    @Nullable
    String wantedHeader() {
        if (names == null) {
            return Protocol.REQUEST_HEADER;
        }
        return names.useCases.keepsExecutions() ? "traceparent" : null;
    }

    /** The request is the token for {@link #leave}. Null if it does not count. */
    @Nullable
    InboundRequest begin(String method, String path, @Nullable String wantedHeader) {
        handOvers.leaveServerTask();
        InboundRequest request = names == null ? beginTrace(method, path, wantedHeader) : names.begin(method, path);
        if (request != null) {
            request.execution.belongsTo(request, names == null ? null : wantedHeader);
            request.first = handOvers.begin(request.execution, 0, false);
        }
        return request;
    }

    private @Nullable InboundRequest beginTrace(String method, String path, @Nullable String header) {
        long number;
        try {
            number = header == null ? 0 : Long.parseLong(header);
        } catch (NumberFormatException e) {
            return null;
        }
        RunningExecution execution = number == 0 ? null : traces.begin(Routes.name(method, path), number);
        return execution == null ? null : new InboundRequest(execution, method, path, InboundRequest.Naming.FINAL);
    }

    /** Lets the hook for its answer find the request by the key, or with null through another request. */
    void await(InboundRequest request, @Nullable Object key) {
        if (room.reserve(InboundRequest.BYTES)) {
            request.awaited = key == null || open.putWeakly(key, request, false);
            if (!request.awaited) {
                room.release(InboundRequest.BYTES);
            }
        }
    }

    /** The method in which the request began has ended. */
    void leave(InboundRequest request) {
        ExecutionSegment first = request.first;
        if (first == null || !handOvers.follows(first)) {
            return;
        }
        Object hostRequest = request.hostRequest;
        Object servletResponse = request.servletResponse;
        request.first = null;
        request.hostRequest = null;
        request.servletResponse = null;
        try {
            HttpServer server = request.server;
            if (server == null && hostRequest != null && !Servlets.answersLater(hostRequest)) {
                end(request, Servlets.status(servletResponse));
            } else if (!request.awaited) {
                lose(request);
            } else if (names != null
                    && server != null
                    && hostRequest != null
                    && request.naming == InboundRequest.Naming.AWAITED
                    && first.lastHandOver == null) {
                // No other thread has it, so no router is to come, and this segment's work should have the name.
                names.settle(request, server.status(hostRequest));
            }
        } finally {
            handOvers.end(first);
        }
    }

    void answered(InboundRequest request, int status) {
        noticeThread(request);
        end(request, status);
    }

    private void noticeThread(InboundRequest request) {
        if (!handOvers.isInUseCase()) {
            request.execution.answeredOutside();
        }
    }

    void end(InboundRequest request, int status) {
        if (release(request, status)) {
            if (status == HttpServer.REPEATED) {
                request.execution.cancel();
            } else {
                request.execution.returns(System.nanoTime(), status >= 0 && status < 600 ? status / 100 : -1);
            }
        }
    }

    /** Ends a request whose answer will not be seen. */
    private void lose(InboundRequest request) {
        if (release(request, HttpServer.NO_STATUS)) {
            request.execution.unanswered();
        }
    }

    private boolean release(InboundRequest request, int status) {
        if (!request.end()) {
            return false;
        }
        if (request.awaited) {
            room.release(InboundRequest.BYTES);
        }
        if (names != null) {
            names.settle(request, status);
        }
        return true;
    }

    void route(Router router, Object subject, @Nullable Object detail) {
        InboundRequest request = names == null ? null : handOvers.request();
        if (names != null && request != null) {
            names.route(request, router, subject, detail);
        }
    }

    /** For the draining thread: ends the requests that their server has let go of. */
    void sweep() {
        open.removeIf(request -> false, oldest -> {
            for (InboundRequest request = oldest; request != null; request = request.next) {
                lose(request);
            }
        });
        open.trim();
        room.trim();
    }
}
