package com.example.problems;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.server.handlers.BlockingHandler;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.util.concurrent.Executors;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** Servers on loopback with one route, {@code GET PATH/{id}}, which answers with its handler's result as JSON. */
final class Servers {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final int THREADS = 16;

    interface Handler {
        Object answer(int id) throws Exception;
    }

    private Servers() {}

    static void jdk(Launch launch, String path, Handler handler) throws IOException {
        // Without it, each answer's body waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), launch.port()), 0);
        server.createContext(path, exchange -> {
            try (exchange) {
                byte[] body = JSON.writeValueAsBytes(
                        handler.answer(id(exchange.getRequestURI().getPath())));
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            } catch (Exception e) {
                System.err.println("A request failed: " + e);
            }
        });
        server.setExecutor(Executors.newFixedThreadPool(THREADS));
        server.start();
    }

    /** Returns only when the server has ended, since Tomcat's threads do not keep a JVM alive. */
    static void tomcat(Launch launch, String path, Handler handler) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(System.getProperty("java.io.tmpdir"));
        tomcat.setPort(launch.port());
        tomcat.getConnector().setProperty("address", Launch.HOST);
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "route", servlet(handler));
        context.addServletMappingDecoded(path + "/*", "route");
        tomcat.start();
        Launch.ready();
        tomcat.getServer().await();
    }

    static void jetty(Launch launch, String path, Handler handler) throws Exception {
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), launch.port()));
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(servlet(handler), path + "/*");
        server.setHandler(context);
        server.start();
    }

    /** The handler runs on a worker, where it may block. */
    static void undertow(Launch launch, String path, Handler handler) {
        BlockingHandler route = new BlockingHandler(exchange -> exchange.getOutputStream()
                .write(JSON.writeValueAsBytes(handler.answer(id(exchange.getRequestPath())))));
        Undertow.builder()
                .addHttpListener(launch.port(), Launch.HOST)
                .setHandler(Handlers.path().addPrefixPath(path, route))
                .build()
                .start();
    }

    /** A client for the other services. */
    static HttpClient client() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private static HttpServlet servlet(Handler handler) {
        return new HttpServlet() {
            @Override
            protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
                try {
                    response.setContentType("application/json");
                    response.getOutputStream()
                            .write(JSON.writeValueAsBytes(handler.answer(id(request.getRequestURI()))));
                } catch (Exception e) {
                    throw new ServletException(e);
                }
            }
        };
    }

    private static int id(String path) {
        return Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
    }
}
