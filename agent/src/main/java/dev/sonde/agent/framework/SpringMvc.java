package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spring MVC, which leaves the template among the request's attributes. */
final class SpringMvc extends Router {
    private final Getter attribute = Getter.byName("getAttribute");

    SpringMvc() {
        in("springframework/web/servlet/DispatcherServlet", exit("getHandler", ANY, Hook.ROUTE, parameter(0)));
    }

    @Override
    public @Nullable String template(Object request, @Nullable Object detail) {
        return Objects.toString(
                attribute.get(request, "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern"), null);
    }
}
