package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Frameworks;
import dev.sonde.agent.framework.HttpServer;
import dev.sonde.agent.framework.Router;
import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Wire;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class InboundRequestsTest {
    private static final String TRACE_ID = "0af7651916cd43dd8448eb211c80319c";

    private static final Router ROUTER = new Router() {
        @Override
        public String template(Object subject, Object detail) {
            return (String) subject;
        }
    };

    private final BudgetShares shares = new BudgetShares(HeapBudget.of(1 << 20));
    private final Lanes lanes = new Lanes(new Losses(), shares, Lanes.Counts.CALLS, null);
    private final HandOverTracker handOvers = new HandOverTracker(lanes);
    private final UseCases useCases = new UseCases(lanes, false, null);
    private final InboundRequests requests = new InboundRequests(
            handOvers, new Traces(lanes), new RequestNames(useCases, handOvers, shares.routes), shares.requests);

    InboundRequestsTest() {
        Frameworks.pointsIn("org/springframework/web/servlet/DispatcherServlet", false);
    }

    /** Begins a request that is answered later, with the templates that routers give it. */
    private InboundRequest begin(String path, String traceparent, String... templates) {
        InboundRequest request = requests.begin("GET", path, traceparent);
        requests.await(request, this);
        for (String template : templates) {
            requests.route(ROUTER, template, null);
        }
        requests.leave(request);
        return request;
    }

    private Map<String, Wire.UseCase> drain() {
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        useCases.drainTo(batch);
        return batch.getUseCasesList().stream()
                .filter(useCase -> useCase.getOwner() > 1)
                .collect(Collectors.toMap(Wire.UseCase::getName, useCase -> useCase));
    }

    @Test
    void aRequestEndsOnceWithItsAnswerAndNotWithItsHandler() {
        InboundRequest request = begin("/slow", "00-" + TRACE_ID + "-b7ad6b7169203331-01", "/slow");
        Wire.UseCase open = drain().get("GET /slow");
        requests.answered(request, 503);
        requests.end(request, HttpServer.CLOSED);
        Wire.UseCase ended = drain().get("GET /slow");

        assertThat(open.getBegun()).isEqualTo(1);
        assertThat(open.getExecutionsList()).isEmpty();
        assertThat(ended.getExecutionsList()).containsExactly(1L);
        assertThat(ended.getStatusClassesList()).containsExactly(0L, 0L, 0L, 0L, 0L, 1L);
        assertThat(ended.getAnsweredOutsideMap())
                .isEqualTo(Map.of(Thread.currentThread().getName(), 1L));
        assertThat(ended.getKeptList()).anyMatch(kept -> kept.getTraceId().equals(TRACE_ID));
    }

    @Test
    void aNamedMethodHidesItsRequestNeitherFromTheRouterNorFromALaterCallback() {
        Object callback = new Object();
        InboundRequest request = requests.begin("GET", "/profile/ada", null);
        requests.await(request, this);
        ExecutionSegment named = handOvers.beginNamed("filter", useCases);
        requests.route(ROUTER, "/profile/{name}", null);
        handOvers.handOver(Hook.AWAIT, callback, null, 0);
        handOvers.end(named);
        requests.leave(request);

        assertThat(handOvers.call(callback, false).execution.useCase()).isEqualTo("GET /profile/{name}");
    }

    @Test
    void keepsNoOtherTextOfATraceparentHeader() {
        requests.answered(begin("/a", "00-" + "secret, ".repeat(4) + "-b7ad6b7169203331-01"), 200);

        assertThat(drain().get("GET /a").getKeptList())
                .isNotEmpty()
                .allMatch(kept -> kept.getTraceId().isEmpty());
    }

    @Test
    void aUsersNameIsNeverTheNameOfARouteThatHasATemplate() {
        InboundRequest unrouted = requests.begin("GET", "/profile/ada", null);
        requests.await(unrouted, this);
        assertThat(drain()).isEmpty();
        requests.route(ROUTER, "/profile/{name}", null);
        requests.leave(unrouted);
        requests.answered(unrouted, 200);
        requests.answered(begin("/profile/bob", null, "/profile/{name}", "/error"), 500);
        // A filter refuses it before the router sees it.
        requests.answered(begin("/profile/eve", null, "/error"), 401);
        // A cache answers it.
        requests.answered(begin("/profile/joe", null), 200);

        Map<String, Wire.UseCase> all = drain();
        assertThat(all).containsOnlyKeys("GET /profile/{name}");
        assertThat(all.get("GET /profile/{name}").getBegun()).isEqualTo(4);
        assertThat(all.get("GET /profile/{name}").getStatusClassesList()).containsExactly(0L, 0L, 2L, 0L, 1L, 1L);
    }

    @Test
    void aRequestThatIsTurnedBackBeforeItsRouteIsKnownStoresNoPath() {
        requests.answered(begin("/profile/ada", null), 302);
        requests.answered(begin("/profile/bob", null), 401);
        requests.answered(begin("/health", null), 200);

        assertThat(drain()).containsOnlyKeys("GET (no route)", "GET /health");
    }

    @Test
    void aPathThatNoRouterTakesIsNotLeftUnderATemplateThatFitsIt() {
        requests.answered(begin("/about", null, "/{page}"), 200);
        requests.answered(begin("/metrics", null), 200);
        InboundRequest second = begin("/metrics", null);

        assertThat(second.execution.useCase()).isEqualTo("GET /metrics");
        assertThat(drain().get("GET /{page}").getBegun()).isEqualTo(1);
    }

    @Test
    void aRouterConfirmsOrCorrectsAGuessedRoute() {
        requests.answered(begin("/users/ada", null, "/users/{name}"), 200);
        requests.answered(begin("/users/bob", null, "/users/{name}", "/users/{page}"), 200);
        requests.answered(begin("/users/admins", null, "/users/admins"), 200);

        Map<String, Wire.UseCase> all = drain();
        assertThat(all).containsOnlyKeys("GET /users/{name}", "GET /users/admins");
        assertThat(all.get("GET /users/{name}").getBegun()).isEqualTo(2);
    }

    @Test
    void aRequestThatThereIsNoRoomToAwaitHasNoLatency() {
        int sent = 5000;
        for (int i = 0; i < sent; i++) {
            begin("/a", null, "/a");
        }

        Wire.UseCase useCase = drain().get("GET /a");
        assertThat(useCase.getExecutionsList()).isEmpty();
        assertThat(useCase.getUnanswered()).isBetween(3000L, 4000L);
    }
}
