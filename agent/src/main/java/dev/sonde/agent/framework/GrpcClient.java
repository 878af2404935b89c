package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;

import dev.sonde.agent.hook.Hook;

/**
 * The calls of grpc-java, over any transport. They are followed here and not in Netty, where one queue writes the frames of
 * many requests. A call is delayed while its channel looks up the server's name.
 */
public final class GrpcClient extends Client {
    public static final Getter METHOD_NAME = Getter.of("method", "getFullMethodName");

    GrpcClient() {
        in(
                "grpc/internal/ClientCallImpl",
                entry("start", ANY, Hook.GRPC_CALL, THIS),
                entry("closeObserver", ANY, Hook.OUTCALL_ENDS, THIS));
        in(
                "grpc/internal/ClientCallImpl$ClientStreamListenerImpl",
                exit("<init>", ANY, Hook.AWAIT, THIS),
                around("headersRead", ANY, Hook.CALL_REPEATEDLY, THIS),
                around("messagesAvailable", ANY, Hook.CALL_REPEATEDLY, THIS),
                around("onReady", ANY, Hook.CALL_REPEATEDLY, THIS),
                around("closed", ANY, Hook.CALL, THIS));
        in(
                "grpc/internal/DelayedClientCall",
                entry("start", ANY, Hook.AWAIT, THIS),
                around("start", ANY, Hook.OUTCALL_STARTS, THIS),
                around("internalStart", ANY, Hook.CALL_REPEATEDLY, THIS),
                around("drainPendingCalls", ANY, Hook.CALL, THIS));
    }

    /** A generated stub or an interceptor's call, which is in the application's package and only passes a call on. */
    public static boolean passesCallsOn(Class<?> type) {
        for (Class<?> parent = type.getSuperclass(); parent != null; parent = parent.getSuperclass()) {
            if (parent.getName().endsWith("grpc.stub.AbstractStub")
                    || parent.getName().endsWith("grpc.ClientCall")) {
                return true;
            }
        }
        return false;
    }
}
