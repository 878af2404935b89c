package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Micronaut 4's routes. */
final class Micronaut extends Router {
    private final Getter template = Getter.of("getRouteInfo", "getUriMatchTemplate");

    Micronaut() {
        in(
                "micronaut/http/server/RouteExecutor",
                entry("setRouteAttributes", ".*/UriRouteMatch;\\)V", Hook.ROUTE, parameter(1)));
    }

    @Override
    public @Nullable String template(Object match, @Nullable Object detail) {
        return template.text(match);
    }
}
