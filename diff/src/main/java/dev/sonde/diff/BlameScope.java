package dev.sonde.diff;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Platform;
import dev.sonde.profile.Stack;
import dev.sonde.wire.Packages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The frames that can take blame. The cost of any other frame goes to the nearest of them above it. */
final class BlameScope {
    private final Predicate<Frame> includes;
    private final Map<Stack, List<String>> paths = new HashMap<>();
    private final Map<Stack, Boolean> startUp = new HashMap<>();
    private final Map<Method, String> names = new HashMap<>();

    private BlameScope(Predicate<Frame> includes) {
        this.includes = includes;
    }

    static BlameScope of(List<String> packages) {
        Packages included = new Packages(packages);
        return new BlameScope(
                included.isEmpty()
                        ? BlameScope::isOutsideJdk
                        : frame -> included.contains(frame.method().qualifiedName()));
    }

    /** For profiles of native programs, or of the JDK itself. */
    static BlameScope everything() {
        return new BlameScope(frame -> true);
    }

    /** The included methods' qualified names, outermost first. Overloads are one method, as formats differ on them. */
    List<String> path(Stack stack) {
        return paths.computeIfAbsent(stack, absent -> {
            List<String> path = new ArrayList<>();
            for (int depth = stack.frames().size() - 1; depth >= 0; depth--) {
                Frame frame = stack.frames().get(depth);
                // A lambda's class only forwards to its body, and samplers disagree on whether to show it.
                if (includes.test(frame) && !frame.method().owner().endsWith("$$Lambda")) {
                    path.add(names.computeIfAbsent(frame.method(), Method::qualifiedName));
                }
            }
            return path;
        });
    }

    boolean isStartUp(Stack stack) {
        return startUp.computeIfAbsent(stack, StartUp::isIn);
    }

    private static boolean isOutsideJdk(Frame frame) {
        return frame.type() != FrameType.KERNEL && !Platform.contains(frame.method());
    }
}
