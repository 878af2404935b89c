package dev.sonde.diagnose;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Stack;
import java.util.Collection;
import java.util.regex.Pattern;

/** Estimates how much of a stack's time a warm JVM would save. */
final class ColdCode {
    private static final Pattern LOADING = Pattern.compile(
            "java\\.lang\\.ClassLoader\\.(loadClass|defineClass)|.*\\.<clinit>|java\\.lang\\.invoke\\.MethodHandleNatives\\.link\\w+");

    /** What optimised code saves of the time in C1's code, which also gathers profiles, and of any other cold code's. */
    private static final double C1_SAVING = 0.6;

    private static final double OTHER_SAVING = 0.95;

    private final MethodPattern loading = new MethodPattern(LOADING);

    /** Of all that time. */
    double saving(Collection<StackTime> running) {
        return running.stream()
                        .mapToDouble(one -> saving(one.stack()) * one.nanos())
                        .sum()
                / Math.max(1, StackTime.nanosOf(running));
    }

    double saving(Stack stack) {
        if (loading.isIn(stack)) {
            return OTHER_SAVING;
        }
        for (Frame frame : stack.frames()) {
            FrameType type = frame.type();
            if (type == FrameType.C1 || type == FrameType.INTERPRETED || type == FrameType.COMPILED) {
                // A native method's own frame is interpreted however warm its caller is.
                boolean runsNative = type == FrameType.INTERPRETED && frame.line() <= 0;
                return type == FrameType.COMPILED || runsNative ? 0 : type == FrameType.C1 ? C1_SAVING : OTHER_SAVING;
            }
        }
        return 0;
    }
}
