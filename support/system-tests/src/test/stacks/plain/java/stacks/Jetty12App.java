package stacks;

import java.net.InetSocketAddress;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** A handler on Jetty 12 that returns before it has answered. */
public final class Jetty12App extends Handler.Abstract {
    public static void main(String[] args) throws Exception {
        Server server = new Server(new InetSocketAddress(Work.HOST, Work.port()));
        server.setHandler(new Jetty12App());
        server.start();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Work.later(request.getHttpURI().getPath())
                .thenAccept(text -> Content.Sink.write(response, true, text, callback));
        return true;
    }
}
