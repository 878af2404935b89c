package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/**
 * Reactor Netty's HTTP client. The observer that sends a request is a callback, since the thread that finds it a connection may be
 * working for the request that has just given that back.
 */
final class ReactorNettyClient extends Client {
    private static final String CONNECT = "reactor/netty/http/client/HttpClientConnect";

    private final Getter config = Getter.of("config");
    private final Getter uri = Getter.of("config", "uri");

    ReactorNettyClient() {
        in(CONNECT, entry("connect", ANY, Hook.OUTCALL_BUILT, THIS));
        in(CONNECT + "$MonoHttpConnect", around("subscribe", ANY, Hook.OUTCALL_RESUMES, THIS));
        in(
                CONNECT + "$HttpIOHandlerObserver",
                exit("<init>", ANY, Hook.AWAIT, THIS),
                around("onStateChange", ANY, Hook.CALL_REPEATEDLY, THIS));
    }

    @Override
    public @Nullable Object key(Object subject) {
        return config.get(subject);
    }

    @Override
    public @Nullable Object wrappersKey(Object subject) {
        return uri.get(subject);
    }

    @Override
    public boolean isWrapper(Class<?> type) {
        return type.getName().startsWith("org.springframework.http.client.reactive.");
    }
}
