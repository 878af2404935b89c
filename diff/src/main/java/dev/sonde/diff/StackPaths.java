package dev.sonde.diff;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns stacks into the paths of methods that are compared, and remembers each. */
final class StackPaths {
    final CodeScope scope;
    private final Map<Stack, List<String>> paths = new HashMap<>();
    private final Map<Stack, Boolean> startUp = new HashMap<>();
    private final Map<Method, String> names = new HashMap<>();

    StackPaths(CodeScope scope) {
        this.scope = scope;
    }

    /** The blamed method's qualified name after those of its callers. Overloads are one method, as formats differ on them. */
    List<String> path(Stack stack) {
        return paths.computeIfAbsent(stack, absent -> {
            List<String> path = new ArrayList<>();
            scope.blamedAndCallers(stack)
                    .forEach(index -> path.add(
                            names.computeIfAbsent(stack.frames().get(index).method(), Method::qualifiedName)));
            Collections.reverse(path);
            return path;
        });
    }

    boolean isStartUp(Stack stack) {
        return startUp.computeIfAbsent(stack, StartUp::isIn);
    }
}
