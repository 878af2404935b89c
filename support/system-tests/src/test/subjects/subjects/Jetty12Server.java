package subjects;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

/** A bare handler on Jetty 12, with no servlet API on the class path. */
public final class Jetty12Server extends Handler.Abstract {
    public static void main(String[] args) throws Exception {
        Server server = new Server();
        ServerConnector connector = new ServerConnector(server);
        connector.setHost("127.0.0.1");
        connector.setPort(Integer.parseInt(args[0]));
        connector.setAcceptedTcpNoDelay(true);
        server.addConnector(connector);
        server.setHandler(new Jetty12Server());
        server.start();
        server.join();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        // Jetty closes a connection whose request was left unread, and the client may then miss the answer.
        Content.Source.consumeAll(request);
        HttpURI uri = request.getHttpURI();
        Routes.Reply reply =
                Routes.serve(uri.getPath(), uri.getQuery(), request.getHeaders().get("Cookie"));
        response.setStatus(reply.status());
        if (reply.cookie() != null) {
            response.getHeaders().put("Set-Cookie", reply.cookie());
        }
        response.write(true, ByteBuffer.wrap(reply.body()), callback);
        return true;
    }
}
