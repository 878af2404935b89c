package stacks;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import kotlin.ResultKt;
import kotlin.Unit;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.intrinsics.IntrinsicsKt;
import kotlin.coroutines.jvm.internal.ContinuationImpl;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.DelayKt;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;

/** The JDK's server, whose handler launches a coroutine. That suspends in {@code delay}, and resumes on any worker. */
public final class CoroutinesApp {
    private CoroutinesApp() {}

    public static void main(String[] args) throws IOException {
        JdkApp.serve(exchange -> BuildersKt.launch(
                GlobalScope.INSTANCE,
                Dispatchers.getDefault(),
                CoroutineStart.DEFAULT,
                (scope, caller) -> new Answer(exchange, caller).invokeSuspend(Unit.INSTANCE)));
    }

    /** The state machine that Kotlin's compiler makes of a suspending function, so that the build needs no such compiler. */
    private static final class Answer extends ContinuationImpl {
        private final HttpExchange exchange;
        private boolean waited;

        @SuppressWarnings("unchecked")
        Answer(HttpExchange exchange, Continuation<?> caller) {
            super((Continuation<Object>) caller);
            this.exchange = exchange;
        }

        @Override
        protected Object invokeSuspend(Object result) {
            ResultKt.throwOnFailure(result);
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/ping")) {
                JdkApp.answer(exchange, "ping");
                return Unit.INSTANCE;
            }
            if (!waited) {
                waited = true;
                Object delayed = DelayKt.delay(Work.WAIT_MILLIS, this);
                if (delayed == IntrinsicsKt.getCOROUTINE_SUSPENDED()) {
                    return delayed;
                }
            }
            JdkApp.answer(exchange, path.equals("/dear") ? Work.dear() : Work.cheap());
            return Unit.INSTANCE;
        }
    }
}
