package stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.MethodDescriptor;
import io.grpc.ServerBuilder;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;

/** The gRPC service {@code stacks.Shop}, whose messages are plain text. The argument {@code shaded} chooses that Netty. */
public final class GrpcApp implements MethodDescriptor.Marshaller<String> {
    private static final String SERVICE = "stacks.Shop";

    public static void main(String[] args) throws IOException, InterruptedException {
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(SERVICE);
        for (String name : List.of("Ping", "Cheap", "Dear")) {
            String path = "/" + name.toLowerCase(Locale.ROOT);
            service.addMethod(
                    MethodDescriptor.newBuilder(new GrpcApp(), new GrpcApp())
                            .setType(MethodDescriptor.MethodType.UNARY)
                            .setFullMethodName(SERVICE + "/" + name)
                            .build(),
                    ServerCalls.asyncUnaryCall((request, answers) -> {
                        answers.onNext(Work.now(path));
                        answers.onCompleted();
                    }));
        }
        InetSocketAddress address = new InetSocketAddress(Work.HOST, Work.port());
        ServerBuilder<?> server = List.of(args).contains("shaded")
                ? io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder.forAddress(address)
                : io.grpc.netty.NettyServerBuilder.forAddress(address);
        server.addService(service.build()).build().start().awaitTermination();
    }

    @Override
    public InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @Override
    public String parse(InputStream message) {
        try {
            return new String(message.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
