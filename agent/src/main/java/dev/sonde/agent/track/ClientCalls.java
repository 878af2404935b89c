package dev.sonde.agent.track;

import dev.sonde.agent.framework.Frameworks;
import dev.sonde.agent.framework.GrpcClient;
import dev.sonde.agent.framework.R2dbc;
import dev.sonde.agent.hook.Hook;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Handles the hooks in clients that do not block: where their calls are built, gRPC's calls, and R2DBC's statements. */
final class ClientCalls implements HookHandler {
    private static final int CONNECTION = 0;
    private static final int QUERY = 1;

    /** Spring's DatabaseClient is about to execute a statement, and will close the holder of its connection afterwards. */
    static final class Query {
        private final @Nullable Object[] slots;
        private final @Nullable Object holder;
        private final CallerLines.@Nullable Line line;

        private Query(@Nullable Object[] slots, CallerLines.@Nullable Line line) {
            this.slots = slots;
            this.holder = slots[CONNECTION] instanceof WeakReference<?> taken ? taken.get() : null;
            this.line = line;
            slots[CONNECTION] = null;
            slots[QUERY] = this;
        }

        void end() {
            slots[QUERY] = null;
        }
    }

    private final Outcalls outcalls;
    private final CallerLines lines;
    private final OpenCalls open;

    /** The holder that this thread made last, and its present query. Between queries it has only the JDK's objects. */
    @SuppressWarnings("ThreadLocalUsage") // A new plan must not find a query of the last one.
    private final ThreadLocal<@Nullable Object[]> ofThread = ThreadLocal.withInitial(() -> new Object[2]);

    ClientCalls(Outcalls outcalls, OpenCalls open) {
        this.outcalls = outcalls;
        this.lines = outcalls.lines;
        this.open = open;
    }

    @Override
    public @Nullable Object enter(Hook hook, Object subject, @Nullable Object detail, int client) {
        switch (hook) {
            case OUTCALL_BUILT -> lines.built(Frameworks.client(client), subject);
            case OUTCALL_RESUMES -> {
                return lines.resume(Frameworks.client(client), subject);
            }
            case OUTCALL_STARTS -> {
                return lines.start(Frameworks.client(client));
            }
            case OUTCALL_ENDS -> open.endAll(subject);
            case GRPC_CALL -> {
                String method = GrpcClient.METHOD_NAME.text(subject);
                if (method != null && !outcalls.isInCall() && open.find(subject, 0) == null) {
                    open.add(subject, 0, outcalls.beginAwaited(outcalls.grpcMethod(method)));
                }
            }
            case R2DBC_CONNECTION -> ofThread.get()[CONNECTION] = new WeakReference<>(subject);
            case R2DBC_QUERY -> {
                return new Query(ofThread.get(), lines.waitingBeside(subject));
            }
            case R2DBC_EXECUTE -> {
                return R2dbc.isStatement(subject) ? execute(subject) : null;
            }
            default -> throw new IllegalArgumentException(hook.name());
        }
        return null;
    }

    private @Nullable Object execute(Object statement) {
        if (outcalls.isInCall()) {
            return null;
        }
        Query query = (Query) ofThread.get()[QUERY];
        Outcalls.Call call =
                outcalls.beginAwaited(outcalls.statements.calleeOf(statement, null), query == null ? null : query.line);
        if (query == null || query.holder == null) {
            call.stopUntimed();
        } else {
            open.add(query.holder, 0, call);
        }
        return outcalls.occupyThread();
    }
}
