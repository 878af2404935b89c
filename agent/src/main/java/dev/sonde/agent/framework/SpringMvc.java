package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spring MVC, which leaves the template among the request's attributes. */
final class SpringMvc extends Router {
    private static final String MAPPING = "org.springframework.web.servlet.HandlerMapping.";
    private static final String PATTERN = MAPPING + "bestMatchingPattern";
    private static final String VARIABLES = MAPPING + "uriTemplateVariables";
    private static final String PATH = MAPPING + "pathWithinHandlerMapping";

    private final Getter attribute = Getter.byName("getAttribute");

    SpringMvc() {
        in("springframework/web/servlet/DispatcherServlet", exit("getHandler", ANY, Hook.ROUTE, parameter(0)));
    }

    @Override
    public @Nullable String template(Object request, @Nullable Object detail) {
        Object pattern = attribute.get(request, PATTERN);
        // A default handler gives the request's own path as its pattern, and that may hold a user's name.
        boolean isPath = pattern != null
                && attribute.get(request, VARIABLES) == null
                && pattern.equals(attribute.get(request, PATH));
        return isPath ? null : Objects.toString(pattern, null);
    }
}
