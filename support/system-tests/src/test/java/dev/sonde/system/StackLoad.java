package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.system.harness.StackClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Sends a stack's application its load, and keeps what the client saw under the name that each use case should have. */
final class StackLoad {
    static final String PROFILE = "/profile/{name}";

    /** Few, and without digits, so that only the framework's template can tell that they are one route. */
    static final List<String> USERS = List.of("ottoline", "barnabas", "philippa", "ignatius", "wilhelmina");

    private static final int WARM_UP_REQUESTS = 200;
    private static final int VISITS_TO_A_PROFILE = 10;
    private static final int FAILING_REQUESTS = 10;
    private static final int DEAR_REQUESTS = 15;
    private static final int CHEAP_CLIENTS = 2;

    private final ServerStack stack;
    private final StackClient client;
    private final Map<String, List<Double>> millis = new TreeMap<>();

    private StackLoad(ServerStack stack, StackClient client) {
        this.stack = stack;
        this.client = client;
    }

    static StackLoad send(ServerStack stack, int port) {
        try (StackClient client = new StackClient(stack.protocol(), port)) {
            StackLoad load = new StackLoad(stack, client);
            load.sendQuickRequests();
            load.sendConcurrently();
            return load;
        }
    }

    Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>();
        millis.forEach((useCase, all) -> counts.put(useCase, (long) all.size()));
        return counts;
    }

    /** The least latency that half of the requests did not exceed, which is how a histogram defines it. */
    double medianMillis(String useCase) {
        List<Double> sorted = millis.get(useCase).stream().sorted().toList();
        return sorted.get((sorted.size() - 1) / 2);
    }

    private void sendQuickRequests() {
        for (int i = 0; i < WARM_UP_REQUESTS; i++) {
            call(stack.ping(), stack.ping(), 200, "ping");
        }
        for (int i = 0; stack.templates() && i < VISITS_TO_A_PROFILE; i++) {
            USERS.forEach(user -> call("/profile/" + user, PROFILE, 200, "profile"));
        }
        for (int i = 0; stack.failing() && i < FAILING_REQUESTS; i++) {
            call("/fail", "/fail", 500, "Internal Server Error");
        }
    }

    /** Only one client asks for the dear route, so that a machine with two processors has one free. */
    private void sendConcurrently() {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletableFuture<Void> dear = CompletableFuture.runAsync(
                    () -> {
                        for (int i = 0; i < DEAR_REQUESTS; i++) {
                            call(stack.dear(), stack.dear(), 200, "dear");
                        }
                    },
                    threads);
            List<CompletableFuture<Void>> clients = new ArrayList<>(List.of(dear));
            for (int i = 0; i < CHEAP_CLIENTS; i++) {
                clients.add(CompletableFuture.runAsync(
                        () -> {
                            while (!dear.isDone()) {
                                call(stack.cheap(), stack.cheap(), 200, "cheap");
                            }
                        },
                        threads));
            }
            clients.forEach(CompletableFuture::join);
        } finally {
            threads.shutdown();
        }
    }

    private void call(String path, String route, int status, String text) {
        StackClient.Reply reply = client.call(path);
        assertThat(reply.status()).as("the status of %s", path).isEqualTo(status);
        assertThat(reply.text()).contains(text);
        synchronized (millis) {
            millis.computeIfAbsent(stack.useCase(route), useCase -> new ArrayList<>())
                    .add(reply.millis());
        }
    }
}
