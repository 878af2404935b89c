package subjects;

import java.io.IOException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.AbstractHandler;

/** A bare handler on Jetty 9.4, with no servlet. */
public final class Jetty9Server extends AbstractHandler {
    public static void main(String[] args) throws Exception {
        Server server = new Server();
        ServerConnector connector = new ServerConnector(server);
        connector.setHost("127.0.0.1");
        connector.setPort(Integer.parseInt(args[0]));
        connector.setAcceptedTcpNoDelay(true);
        server.addConnector(connector);
        server.setHandler(new Jetty9Server());
        server.start();
        server.join();
    }

    @Override
    public void handle(String path, Request base, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Routes.Reply reply = Routes.serve(path, request.getQueryString(), request.getHeader("Cookie"));
        response.setStatus(reply.status());
        if (reply.cookie() != null) {
            response.setHeader("Set-Cookie", reply.cookie());
        }
        response.getOutputStream().write(reply.body());
        base.setHandled(true);
    }
}
