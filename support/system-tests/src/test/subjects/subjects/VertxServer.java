package subjects;

import io.vertx.core.Vertx;

/** Vert.x, which answers once the request's last message has come. */
public final class VertxServer {
    private VertxServer() {}

    public static void main(String[] args) {
        Vertx.vertx()
                .createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    Routes.Reply reply = Routes.serve(request.path(), request.query(), request.getHeader("Cookie"));
                    if (reply.cookie() != null) {
                        request.response().putHeader("Set-Cookie", reply.cookie());
                    }
                    request.response().setStatusCode(reply.status()).end(reply.text());
                }))
                .listen(Integer.parseInt(args[0]), "127.0.0.1");
    }
}
