package com.example.problems;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.server.HttpServer;

/** Asks a directory with a blocking client, on Reactor Netty's event loop. The twin asks on a worker. */
public final class MemberProfiles {
    private final HttpClient client = Servers.client();
    private final Launch launch;

    private MemberProfiles(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] args) {
        Launch launch = Launch.of(args);
        MemberProfiles profiles = new MemberProfiles(launch);
        var server = HttpServer.create()
                .host(Launch.HOST)
                .port(launch.port())
                .route(routes -> routes.get(
                        "/members/{id}",
                        (request, response) -> response.sendString(profiles.profile(request.param("id")))))
                .bindNow();
        Launch.ready();
        server.onDispose().block();
    }

    private Mono<String> profile(String member) {
        Mono<String> profile = Mono.fromCallable(
                () -> Servers.JSON.writeValueAsString(Map.of("member", member, "score", score(member))));
        return launch.mended() ? profile.subscribeOn(Schedulers.boundedElastic()) : profile;
    }

    private String score(String member) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(launch.remote("/directory/" + member, 25))
                .build();
        var response = client.send(request, BodyHandlers.ofString()); // The problem.
        return response.body();
    }
}
