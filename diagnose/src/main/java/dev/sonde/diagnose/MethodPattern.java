package dev.sonde.diagnose;

import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A regular expression for the names of methods, which is tried once on each. */
final class MethodPattern {
    private final Pattern pattern;
    private final Map<Method, Boolean> known = new HashMap<>();

    MethodPattern(Pattern pattern) {
        this.pattern = pattern;
    }

    boolean fits(Method method) {
        return known.computeIfAbsent(
                method, absent -> pattern.matcher(method.qualifiedName()).matches());
    }

    boolean isIn(Stack stack) {
        return stack.frames().stream().anyMatch(frame -> fits(frame.method()));
    }
}
