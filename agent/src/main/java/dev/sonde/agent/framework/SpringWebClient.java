package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.RESULT;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/**
 * Spring's WebClient. A request's URI makes its text once, and that string is the one object of the request that {@link
 * ReactorNettyClient} gives back.
 */
final class SpringWebClient extends Client {
    private final Getter url = Getter.of("url", "toString");

    SpringWebClient() {
        in(
                "web/reactive/function/client/DefaultWebClient$DefaultRequestBodyUriSpec",
                exit("initRequestBuilder", ANY, Hook.OUTCALL_BUILT, RESULT));
    }

    @Override
    public @Nullable Object key(Object builder) {
        return url.get(builder);
    }
}
