package stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import javax.servlet.AsyncContext;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.AbstractHandler;

/** A handler on Jetty 9 that returns before it has answered. */
public final class Jetty9App extends AbstractHandler {
    public static void main(String[] args) throws Exception {
        Server server = new Server(new InetSocketAddress(Work.HOST, Work.port()));
        server.setHandler(new Jetty9App());
        server.start();
    }

    @Override
    public void handle(String path, Request base, HttpServletRequest request, HttpServletResponse response) {
        base.setHandled(true);
        AsyncContext async = request.startAsync();
        Work.later(path).thenAccept(text -> {
            try {
                response.getOutputStream().write(text.getBytes(UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                async.complete();
            }
        });
    }
}
