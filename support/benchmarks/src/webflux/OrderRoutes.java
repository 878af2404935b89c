package stacks;

import java.util.List;
import java.util.stream.IntStream;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;

/**
 * The cost benchmark adds this route to the system tests' WebFlux application, whose own routes either do nothing or
 * take a fixed time.
 */
@RestController
class OrderRoutes {
    private static final int LINES = 20;

    record Line(int product, String name, int cents) {}

    record Order(int id, List<Line> lines, int cents) {}

    /**
     * Loads on a worker, as a call to a blocking store would, and answers in JSON from the connection's event loop. Without
     * any agent, a route that answered from the worker left some requests on kept connections unanswered.
     */
    @GetMapping("/orders/{id}")
    Mono<Order> order(@PathVariable int id, ServerHttpRequest request) {
        Connection connection = ServerHttpRequestDecorator.getNativeRequest(request);
        return Mono.fromCallable(() -> IntStream.range(id, id + LINES).boxed().toList())
                .subscribeOn(Schedulers.boundedElastic())
                .publishOn(Schedulers.fromExecutor(connection.channel().eventLoop()))
                .flatMapIterable(products -> products)
                .map(product -> new Line(product, "Product " + product, 500 + product * 7919 % 20_000))
                .collectList()
                .map(lines -> new Order(id, lines, lines.stream().mapToInt(Line::cents).sum()));
    }
}
