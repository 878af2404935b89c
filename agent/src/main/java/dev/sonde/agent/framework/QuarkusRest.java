package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.RESULT;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Quarkus REST, which matches a class, then a method, and then the same again for each sub-resource. */
final class QuarkusRest extends Router {
    private final Getter template = Getter.of("template", "template");
    private final Getter remaining = Getter.of("remaining");

    QuarkusRest() {
        in(
                "resteasy/reactive/server/mapping/RequestMapper",
                exit("map", ANY, Hook.ROUTE, RESULT).with(parameter(0)),
                exit("continueMatching", ANY, Hook.ROUTE, RESULT).with(parameter(0)));
    }

    @Override
    public @Nullable String template(Object match, @Nullable Object path) {
        return template.text(match);
    }

    @Override
    public @Nullable String pathOfStep(@Nullable Object path) {
        return (String) path;
    }

    @Override
    public boolean isLastStep(Object match) {
        return remaining.get(match) instanceof String rest && rest.length() <= 1;
    }
}
