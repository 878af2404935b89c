package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.wire.Wire;

/** Turns a thread's stack into its message. */
final class StackMessages {
    private StackMessages() {}

    static Wire.ThreadStack of(Thread thread, StackTraceElement[] frames) {
        Wire.ThreadStack.Builder stack =
                Wire.ThreadStack.newBuilder().setThread(Carrier.idOf(thread)).setName(thread.getName());
        for (StackTraceElement frame : frames) {
            stack.addFrames(line(frame));
        }
        return stack.build();
    }

    static Wire.StackLine.Builder line(StackTraceElement frame) {
        return Wire.StackLine.newBuilder()
                .setClassName(frame.getClassName())
                .setMethod(frame.getMethodName())
                .setLine(Math.max(0, frame.getLineNumber()));
    }
}
