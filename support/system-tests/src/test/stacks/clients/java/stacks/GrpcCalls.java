package stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ListenableFuture;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.AbstractStub;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A gRPC call that does not block, and then one that does, from the callback of the first. */
final class GrpcCalls implements MethodDescriptor.Marshaller<String> {
    private static final String SERVICE = "stacks.Stock";

    /** As protoc would generate it. */
    private static final class Stub extends AbstractStub<Stub> {
        Stub(Channel channel, CallOptions options) {
            super(channel, options);
        }

        @Override
        protected Stub build(Channel channel, CallOptions options) {
            return new Stub(channel, options);
        }

        ListenableFuture<String> later(String name) {
            return ClientCalls.futureUnaryCall(getChannel().newCall(method(name), getCallOptions()), "");
        }

        String now(String name) {
            return ClientCalls.blockingUnaryCall(getChannel(), method(name), getCallOptions(), "");
        }
    }

    static void addTo(Map<String, ClientsApp.Calls> clients) throws IOException {
        Executor delayed = CompletableFuture.delayedExecutor(ClientsApp.DELAY_MILLIS, TimeUnit.MILLISECONDS);
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(SERVICE);
        for (String name : List.of("one_a", "one_b", "two_a", "two_b")) {
            service.addMethod(
                    method(name),
                    ServerCalls.asyncUnaryCall((request, answers) -> delayed.execute(() -> {
                        answers.onNext("answer");
                        answers.onCompleted();
                    })));
        }
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress(ClientsApp.HOST, 0))
                .addService(service.build())
                .build()
                .start();
        Channel channel = NettyChannelBuilder.forAddress(ClientsApp.HOST, server.getPort())
                .usePlaintext()
                .build();
        Stub stub = new Stub(channel, CallOptions.DEFAULT);
        clients.put("grpc", side -> {
            CompletableFuture<String> done = new CompletableFuture<>();
            Runnable next = () -> done.complete(stub.now("two_" + side)); // grpc two
            ListenableFuture<String> one = stub.later("one_" + side); // grpc one
            one.addListener(next, Runnable::run);
            return done;
        });
    }

    private static MethodDescriptor<String, String> method(String name) {
        return MethodDescriptor.newBuilder(new GrpcCalls(), new GrpcCalls())
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName(SERVICE + "/" + name)
                .build();
    }

    @Override
    public InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @Override
    public String parse(InputStream message) {
        return "";
    }
}
