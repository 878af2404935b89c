package dev.sonde.diagnose;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Stack;
import dev.sonde.wire.CodeOrigin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the line behind some stacks, and the methods of libraries beneath it. */
final class Places {
    /** A callee is named if so much of the time passes through it. */
    private static final double MOST = 0.7;

    final CodeScope scope;
    private final Map<String, String> sourceFiles;

    Places(ProfileInfo info, CodeScope scope) {
        this.scope = scope;
        this.sourceFiles = info.sourceFiles();
    }

    /** See {@link CodeScope#answeringIndex}. */
    Optional<Frame> answering(Stack stack) {
        int index = scope.answeringIndex(stack);
        return index < 0 ? Optional.empty() : Optional.of(stack.frames().get(index));
    }

    /** The application's innermost line or, without one, that which takes the blame. */
    Optional<Location> line(Stack stack) {
        int index = scope.answeringIndex(stack);
        if (index < 0) {
            return Optional.empty();
        }
        Frame frame = stack.frames().get(index);
        int blamed = Math.min(index, scope.blamedIndex(stack));
        return Optional.of(locate(
                scope.isApplication(frame.method()) ? frame : stack.frames().get(blamed)));
    }

    private Location locate(Frame frame) {
        return Location.of(frame.method(), frame.line(), sourceFiles);
    }

    /** The times that have a key, by that key, the greatest sum first. */
    static <K> List<Map.Entry<K, List<StackTime>>> groups(
            Collection<StackTime> times, Function<Stack, Optional<K>> keyOf) {
        Map<K, List<StackTime>> groups = new LinkedHashMap<>();
        times.forEach(time -> keyOf.apply(time.stack())
                .ifPresent(key ->
                        groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(time)));
        Map<K, Double> sums = groups.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, group -> StackTime.nanosOf(group.getValue())));
        return groups.entrySet().stream()
                .sorted(Comparator.comparingDouble(group -> -sums.getOrDefault(group.getKey(), 0.0)))
                .toList();
    }

    @Nullable
    Location heaviestLine(Collection<StackTime> times) {
        return groups(times, this::line).stream()
                .findFirst()
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    /** A sentence on the innermost library's method that most of the time passes through, and on what it calls in the JDK. */
    Optional<String> within(List<StackTime> times) {
        Method library = null;
        Method jdk = null;
        for (Method callee : commonPath(times)) {
            if (scope.origin(callee) == CodeOrigin.JDK) {
                jdk = jdk == null ? callee : jdk;
            } else if (scope.claim(callee) != CodeScope.Claim.NONE) {
                library = callee;
                jdk = null;
            }
        }
        if (library == null) {
            return Optional.ofNullable(jdk).map(method -> "Most of it is in " + method.shortName() + ".");
        }
        return Optional.of("Most of it is in " + library.qualifiedName()
                + (jdk == null ? "." : ", which calls " + jdk.shortName() + "."));
    }

    /** The callees of the answering frame, outermost first, as far as most of the time passes through the same ones. */
    private List<Method> commonPath(List<StackTime> times) {
        double all = StackTime.nanosOf(times);
        Map<Stack, Integer> answering = new HashMap<>();
        times.forEach(time -> answering.put(time.stack(), scope.answeringIndex(time.stack())));
        List<Method> path = new ArrayList<>();
        for (List<StackTime> left = times; ; ) {
            List<Map.Entry<Method, List<StackTime>>> callees = groups(left, stack -> {
                int index = answering.getOrDefault(stack, -1) - path.size() - 1;
                return index < 0
                        ? Optional.empty()
                        : Optional.of(stack.frames().get(index).method());
            });
            if (callees.isEmpty() || StackTime.nanosOf(callees.get(0).getValue()) < MOST * all) {
                return path;
            }
            path.add(callees.get(0).getKey());
            left = callees.get(0).getValue();
        }
    }

    /** A sentence on the application's line that leads to the answering method, if most of the time comes from one. */
    Optional<String> caller(List<StackTime> times) {
        return groups(times, stack -> {
                    int index = scope.answeringIndex(stack);
                    return stack.frames().stream()
                            .skip(index + 1L)
                            .filter(frame -> index >= 0
                                    && scope.isApplication(frame.method())
                                    && scope.claim(frame.method()) == CodeScope.Claim.STRONG
                                    && !frame.method()
                                            .equals(stack.frames().get(index).method()))
                            .findFirst()
                            .map(frame ->
                                    frame.method().shortName() + (frame.line() > 0 ? ", line " + frame.line() : ""));
                })
                .stream()
                .findFirst()
                .filter(caller -> StackTime.nanosOf(caller.getValue()) >= MOST * StackTime.nanosOf(times))
                .map(caller -> "It is called from " + caller.getKey() + ".");
    }
}
