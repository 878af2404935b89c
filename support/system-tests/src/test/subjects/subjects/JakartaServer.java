package subjects;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** A jakarta servlet on Tomcat 11. Tomcat writes its work folder into the current one. */
public final class JakartaServer extends HttpServlet {
    private static final long serialVersionUID = 1;

    public static void main(String[] args) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setPort(Integer.parseInt(args[0]));
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("tcpNoDelay", "true");
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "routes", new JakartaServer());
        context.addServletMappingDecoded("/*", "routes");
        tomcat.start();
        tomcat.getServer().await();
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Routes.Reply reply =
                Routes.serve(request.getRequestURI(), request.getQueryString(), request.getHeader("Cookie"));
        response.setStatus(reply.status());
        if (reply.cookie() != null) {
            response.setHeader("Set-Cookie", reply.cookie());
        }
        response.getOutputStream().write(reply.body());
    }
}
