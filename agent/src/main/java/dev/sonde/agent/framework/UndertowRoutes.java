package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.RESULT;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** The templates of Undertow's routing handlers. */
final class UndertowRoutes extends Router {
    private final Getter template = Getter.of("getMatchedTemplate");

    UndertowRoutes() {
        in("undertow/util/PathTemplateMatcher", exit("match", ANY, Hook.ROUTE, RESULT));
    }

    @Override
    public @Nullable String template(Object match, @Nullable Object detail) {
        return template.text(match);
    }
}
