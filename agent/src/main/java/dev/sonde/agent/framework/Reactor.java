package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;

/**
 * Reactor and Reactor Netty. No operator is wrapped or hooked: a chain of them runs on whichever thread its source
 * signals, so it is enough that the few sources which signal from elsewhere remember who subscribed. Its schedulers are
 * executors by shape.
 */
final class Reactor extends Framework {
    private static final String PUBLISHER = "reactor/core/publisher/";

    Reactor() {
        HookPoint made = exit("<init>", ANY, Hook.AWAIT, THIS);
        HookPoint subscribed = entry("subscribe", ".*/CoreSubscriber;\\)V", Hook.AWAIT, THIS);
        HookPoint completes = around("complete", ANY, Hook.CALL, THIS);
        HookPoint fails = around("error", ANY, Hook.CALL, THIS);
        in(PUBLISHER + "MonoCreate$", made, around("success", ANY, Hook.CALL, THIS), fails);
        in(PUBLISHER + "FluxCreate$BaseSink", made);
        in(PUBLISHER + "FluxCreate$", around("next", ANY, Hook.CALL_REPEATEDLY, THIS), completes, fails);
        in(PUBLISHER + "SinkEmptyMulticast$VoidInner", made, completes, fails);
        in(PUBLISHER + "SinkOneMulticast$NextInner", made, fails);
        in(PUBLISHER + "Operators$MonoInnerProducerBase", completes);
        in(PUBLISHER + "MonoCacheTime$CacheMonoSubscriber", made);
        in(PUBLISHER + "Operators$MonoSubscriber", completes);
        in(PUBLISHER + "SinkManyUnicast", subscribed, around("drain", ANY, Hook.CALL_REPEATEDLY, THIS));
        in(
                "reactor/pool/AbstractPool$Borrower",
                made,
                around("deliver", ANY, Hook.CALL, THIS),
                around("fail", ANY, Hook.CALL, THIS));
        in(
                "reactor/netty/channel/FluxReceive",
                subscribed,
                around("onInboundNext", ANY, Hook.CALL_REPEATEDLY, THIS),
                around("onInboundComplete", ANY, Hook.CALL, THIS),
                around("onInboundError", ANY, Hook.CALL, THIS));
    }
}
