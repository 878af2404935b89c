package com.example.problems;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Waits for a forecast with OkHttp on Vert.x's event loop. The twin uses Vert.x's own client, which does not block.
 */
public final class WeatherTiles {
    private final Vertx vertx = Vertx.vertx();
    private final OkHttpClient blocking = new OkHttpClient();
    private final HttpClient client = vertx.createHttpClient();
    private final Launch launch;

    private WeatherTiles(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] args) {
        Launch launch = Launch.of(args);
        WeatherTiles tiles = new WeatherTiles(launch);
        Router router = Router.router(tiles.vertx);
        router.get("/tiles/:id").respond(tiles::tile);
        tiles.vertx
                .createHttpServer()
                .requestHandler(router)
                .listen(launch.port(), Launch.HOST)
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        Launch.ready();
    }

    private Future<JsonObject> tile(RoutingContext context) {
        String town = context.pathParam("id");
        String address = launch.remote("/forecasts/" + town, 12).toString();
        Future<String> rain = launch.mended() ? askFor(address) : waitFor(address);
        return rain.map(millimetres -> JsonObject.of("town", town, "rain", millimetres));
    }

    private Future<String> waitFor(String address) {
        Request request = new Request.Builder().url(address).build();
        try (Response response = blocking.newCall(request).execute()) { // The problem.
            return Future.succeededFuture(response.body().string());
        } catch (IOException e) {
            return Future.failedFuture(e);
        }
    }

    private Future<String> askFor(String address) {
        return client.request(new RequestOptions().setAbsoluteURI(address))
                .compose(request -> request.send().compose(HttpClientResponse::body))
                .map(Object::toString);
    }
}
