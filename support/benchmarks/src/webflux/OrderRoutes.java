package stacks;

import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The cost benchmark adds this route to the system tests' WebFlux application, whose own routes either do nothing or
 * take a fixed time.
 */
@RestController
class OrderRoutes {
    private static final int LINES = 20;

    record Line(int product, String name, int cents) {}

    record Order(int id, List<Line> lines, int cents) {}

    /** Leaves the event loop for a worker, as a call to a blocking store would, and answers in JSON. */
    @GetMapping("/orders/{id}")
    Mono<Order> order(@PathVariable int id) {
        return Flux.range(id, LINES)
                .subscribeOn(Schedulers.boundedElastic())
                .map(product -> new Line(product, "Product " + product, 500 + product * 7919 % 20_000))
                .collectList()
                .map(lines -> new Order(id, lines, lines.stream().mapToInt(Line::cents).sum()));
    }
}
