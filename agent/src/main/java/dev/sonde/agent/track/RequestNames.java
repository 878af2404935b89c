package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Frameworks;
import dev.sonde.agent.framework.Grpc;
import dev.sonde.agent.framework.Router;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names requests. A router gives its template only after the request has begun, and the path must not stand in for it
 * meanwhile, since it may hold a user's name. So a request begins under the template that an earlier one like it had,
 * or with no name at all, and gets the name of its path only if no router has taken it.
 */
final class RequestNames {
    private static final Pattern ONLY_VARIABLES = Pattern.compile("\\S++ (/\\{[^/]*+)++");

    final UseCases useCases;
    private final HandOverTracker handOvers;
    private final RouteTree routes;

    RequestNames(UseCases useCases, HandOverTracker handOvers, HeapBudget budget) {
        this.useCases = useCases;
        this.handOvers = handOvers;
        this.routes = new RouteTree(budget, useCases::declare);
    }

    InboundRequest begin(String method, String path) {
        if (method.equals(Grpc.METHOD)) {
            return begin(method, path, String.join(" ", method, path.substring(1)), InboundRequest.Naming.FINAL);
        }
        String guess = Frameworks.hasRouter() ? routes.guess(method, path) : null;
        if (guess != null) {
            InboundRequest request = begin(method, path, guess, InboundRequest.Naming.GUESSED);
            request.knownRoute = guess;
            return request;
        }
        String plain = Routes.name(method, path);
        if (!Frameworks.hasRouter()) {
            return begin(method, path, plain, InboundRequest.Naming.FINAL);
        }
        return useCases.mayUse(plain)
                ? begin(method, path, plain, InboundRequest.Naming.GUESSED)
                : new InboundRequest(useCases.beginUnnamed(), method, path, InboundRequest.Naming.AWAITED);
    }

    private InboundRequest begin(String method, String path, String name, InboundRequest.Naming naming) {
        return new InboundRequest(useCases.beginRequest(name), method, path, naming);
    }

    /** The first template that fits the path counts. Later ones are those of a forward or an error page. */
    void route(InboundRequest request, Router router, Object subject, @Nullable Object detail) {
        String template = request.naming == InboundRequest.Naming.FINAL ? null : router.template(subject, detail);
        if (template == null) {
            return;
        }
        boolean last = router.isLastStep(subject);
        RouteTree.Step step = new RouteTree.Step(template, router.pathOfStep(detail), last);
        if (confirmsGuess(request, step)) {
            request.naming = InboundRequest.Naming.FINAL;
            return;
        }
        RouteTree.Node matched = routes.match(request.method, request.path, request.matched, step);
        if (matched != null && last) {
            rename(request, matched.complete());
        } else if (matched != null) {
            request.matched = matched;
        }
    }

    /**
     * Whether the template is the whole route that was guessed, as it is for most requests. The guess has laid that over
     * the path already. A fleet that still hides some word of it needs the match, which declares the words.
     */
    private static boolean confirmsGuess(InboundRequest request, RouteTree.Step step) {
        String route = request.knownRoute;
        return route != null
                && step.last()
                && step.path() == null
                && request.matched == null
                && route.length()
                        == request.method.length() + 1 + step.template().length()
                && route.endsWith(step.template())
                && !isMasked(request);
    }

    private static boolean isMasked(InboundRequest request) {
        AccountedExecution accounted = request.execution.accounted;
        return accounted != null && accounted.isMasked();
    }

    /**
     * Names a request that no router has taken. It keeps a guessed template, since a filter or a cache has mostly answered
     * for the router. But a template of variables alone fits the paths of other handlers too, so it is not kept for a
     * request that succeeded.
     */
    void settle(InboundRequest request, int status) {
        if (request.naming == InboundRequest.Naming.AWAITED) {
            rename(
                    request,
                    isTurnedBack(request.method, status)
                            ? Routes.method(request.method).concat(" (no route)")
                            : Routes.name(request.method, request.path));
        } else if (request.naming == InboundRequest.Naming.GUESSED
                && status / 100 == 2
                && ONLY_VARIABLES.matcher(request.execution.useCase()).matches()) {
            String plain = Routes.name(request.method, request.path);
            routes.learn(plain);
            rename(request, plain);
        }
    }

    /** Whether a filter may have kept it from a router: a preflight, a refusal, or a redirect to the login. */
    private static boolean isTurnedBack(String method, int status) {
        return method.equals("OPTIONS")
                || (status >= 401 && status <= 405)
                || (method.equals("GET") && status / 100 == 3 && status != 304);
    }

    private void rename(InboundRequest request, String name) {
        request.naming = InboundRequest.Naming.FINAL;
        if (!name.equals(request.execution.useCase()) || isMasked(request)) {
            useCases.rename(request.execution, name);
            handOvers.renamed(request.execution);
        }
    }
}
