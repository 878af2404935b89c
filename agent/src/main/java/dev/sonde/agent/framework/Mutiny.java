package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.exit;
import static dev.sonde.agent.hook.Operand.THIS;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;

/** Mutiny's emitters, through which a callback from elsewhere enters a chain. */
final class Mutiny extends Framework {
    Mutiny() {
        HookPoint made = exit("<init>", ANY, Hook.AWAIT, THIS);
        HookPoint completes = around("complete", ANY, Hook.CALL, THIS);
        HookPoint fails = around("fail", ANY, Hook.CALL, THIS);
        in("mutiny/operators/uni/builders/DefaultUniEmitter", made, completes, fails);
        in(
                "mutiny/operators/multi/builders/SerializedMultiEmitter",
                made,
                around("emit", ANY, Hook.CALL_REPEATEDLY, THIS),
                completes,
                fails);
    }
}
