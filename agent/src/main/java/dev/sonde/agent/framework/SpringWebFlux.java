package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spring WebFlux, which leaves the template among the exchange's attributes. */
final class SpringWebFlux extends Router {
    private final Getter attribute = Getter.byName("getAttribute");

    SpringWebFlux() {
        in(
                "springframework/web/reactive/DispatcherHandler",
                entry("handleRequestWith", ANY, Hook.ROUTE, parameter(0)),
                entry("invokeHandler", ANY, Hook.ROUTE, parameter(0)));
    }

    @Override
    public @Nullable String template(Object exchange, @Nullable Object detail) {
        return Objects.toString(
                attribute.get(exchange, "org.springframework.web.reactive.HandlerMapping.bestMatchingPattern"), null);
    }
}
