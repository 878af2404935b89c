package dev.sonde.profile;

import dev.sonde.wire.CodeOrigin;
import dev.sonde.wire.KnownCode;
import dev.sonde.wire.Packages;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for which code is included, whose it is, and which frame of a stack takes the blame.
 *
 * <p>The <em>included</em> code is the packages that the user named, or else everything outside the JDK. A stack's cost
 * goes to its innermost included frame. A framework's frame is passed over if the stack has another included one, since
 * the caller's choice is what can be changed; naming the framework's package turns that off.
 *
 * <p>The <em>application</em> is the classes that the profile says came from it. Where a profile does not say, it is
 * all that {@link KnownCode} does not know by name.
 */
public final class CodeScope {
    /** How readily a method takes the blame. A stack's cost goes to the innermost of its frames with the strongest claim. */
    public enum Claim {
        NONE,
        /** That of a framework or a generated class. */
        WEAK,
        STRONG
    }

    private record Judgement(CodeOrigin origin, boolean included, Claim claim) {}

    /** The methods of frameworks through which a filter or an interceptor calls the next one. */
    private static final Set<String> PASSING_ON = Set.of("doFilter", "proceed");

    private final List<String> packages;
    private final Packages matcher;

    /** Whether a class is the application's; null if only names can tell. */
    private final @Nullable Predicate<String> application;

    /** Whether a class is included; null if the packages decide. */
    private final @Nullable Predicate<String> included;

    private final Map<Method, Judgement> judgements = new ConcurrentHashMap<>();

    private CodeScope(
            List<String> packages, @Nullable Predicate<String> application, @Nullable Predicate<String> included) {
        this.packages = List.copyOf(packages);
        this.matcher = new Packages(packages);
        this.application = application;
        this.included = included;
    }

    /** For a profile that says nothing of its classes. */
    public static CodeScope byName() {
        return new CodeScope(List.of(), null, null);
    }

    /** Includes the JDK and native code as well, for profiles that have nothing else. */
    public static CodeScope everything() {
        return new CodeScope(List.of(), null, owner -> true);
    }

    public static CodeScope of(ProfileInfo info) {
        return of(List.of(info));
    }

    /** One scope for several runs of a program, with the packages that they were recorded with. */
    public static CodeScope of(List<ProfileInfo> runs) {
        List<String> packages = runs.stream()
                .map(run -> run.environment().getOrDefault(ProfileInfo.INCLUDE, ""))
                .flatMap(names -> Arrays.stream(names.split(",", -1)))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        return ofApplication(runs.stream()
                        .flatMap(run -> run.applicationClasses().stream())
                        .collect(Collectors.toSet()))
                .including(packages);
    }

    /** With these as the application's classes or, if there are none, by name. */
    public static CodeScope ofApplication(Set<String> classes) {
        return new CodeScope(List.of(), classes.isEmpty() ? null : classes::contains, null);
    }

    /** For a running JVM, whose agent has told which classes the packages include and where they came from. */
    public static CodeScope ofClasses(
            List<String> packages, Predicate<String> included, Predicate<String> application) {
        return new CodeScope(packages, application, included);
    }

    /** The same with only these packages or classes included. An empty list changes nothing. */
    public CodeScope including(List<String> others) {
        return others.isEmpty() ? this : new CodeScope(others, application, null);
    }

    /** Those that were named; empty if none was. */
    public List<String> packages() {
        return packages;
    }

    public boolean includes(Method method) {
        return judgement(method).included;
    }

    public CodeOrigin origin(Method method) {
        return judgement(method).origin;
    }

    public boolean isApplication(Method method) {
        return origin(method) == CodeOrigin.APPLICATION;
    }

    public Claim claim(Method method) {
        return judgement(method).claim;
    }

    /** The index of the frame that takes the stack's cost, or -1 if it has no included frame. */
    public int blamedIndex(Stack stack) {
        List<Frame> frames = stack.frames();
        int weak = -1;
        for (int i = 0; i < frames.size(); i++) {
            Claim claim = claim(frames.get(i));
            if (claim == Claim.STRONG) {
                return i;
            }
            weak = weak < 0 && claim == Claim.WEAK ? i : weak;
        }
        return weak;
    }

    public Optional<Frame> blamed(Stack stack) {
        int index = blamedIndex(stack);
        return index < 0 ? Optional.empty() : Optional.of(stack.frames().get(index));
    }

    /** For totals that must account for every stack: one without an included frame stays with its leaf. */
    public Optional<Frame> blamedOrLeaf(Stack stack) {
        return blamed(stack).or(() -> stack.frames().stream().findFirst());
    }

    /** The indexes of the blamed frame and of those callers that could take the blame in its place, innermost first. */
    public IntStream blamedAndCallers(Stack stack) {
        List<Frame> frames = stack.frames();
        int blamed = blamedIndex(stack);
        if (blamed < 0) {
            return IntStream.empty();
        }
        Claim strongest = claim(frames.get(blamed));
        return IntStream.range(blamed, frames.size()).filter(i -> claim(frames.get(i)) == strongest);
    }

    /** The application's nearest line: the frame at that index if it is the application's, or else its nearest such caller. */
    public Optional<Frame> applicationFrame(Stack stack, int from) {
        return stack.frames().subList(Math.max(0, from), stack.frames().size()).stream()
                .filter(frame -> isApplication(frame.method()))
                .findFirst();
    }

    /** The application's nearest line to the blamed frame. */
    public Optional<Frame> applicationFrame(Stack stack) {
        return applicationFrame(stack, blamedIndex(stack));
    }

    /**
     * The index of the frame that answers for a stack's whole cost, with all libraries beneath it: the application's
     * innermost or, where it has none, the outermost that could take the blame; -1 for none. A filter that only passes a
     * request on does not answer for what follows.
     */
    public int answeringIndex(Stack stack) {
        List<Frame> frames = stack.frames();
        int outermost = -1;
        int weak = -1;
        for (int i = 0; i < frames.size(); i++) {
            Frame frame = frames.get(i);
            if (claim(frame) == Claim.STRONG && isApplication(frame.method())) {
                Method callee = frames.get(Math.max(0, i - 1)).method();
                if (PASSING_ON.contains(callee.name()) && origin(callee) == CodeOrigin.FRAMEWORK) {
                    break;
                }
                return i;
            }
            outermost = claim(frame) == Claim.STRONG ? i : outermost;
            weak = weak < 0 && claim(frame) == Claim.WEAK ? i : weak;
        }
        return outermost < 0 ? weak : outermost;
    }

    /** A kernel's symbol can look like a class and a method. */
    private Claim claim(Frame frame) {
        return frame.type() == FrameType.KERNEL && packages.isEmpty() && included == null
                ? Claim.NONE
                : claim(frame.method());
    }

    private Judgement judgement(Method method) {
        return judgements.computeIfAbsent(method, this::judge);
    }

    private Judgement judge(Method method) {
        String owner = method.owner();
        CodeOrigin origin = originOf(owner);
        boolean isIncluded = included != null
                ? included.test(owner)
                : packages.isEmpty()
                        ? origin != CodeOrigin.JDK && origin != CodeOrigin.NATIVE
                        : matcher.contains(method.qualifiedName());
        // A lambda's class only forwards to its body, and samplers disagree on whether to show it.
        if (!isIncluded || owner.endsWith("$$Lambda")) {
            return new Judgement(origin, isIncluded, Claim.NONE);
        }
        boolean weak = origin == CodeOrigin.FRAMEWORK && (packages.isEmpty() || KnownCode.isGenerated(owner));
        return new Judgement(origin, true, weak ? Claim.WEAK : Claim.STRONG);
    }

    private CodeOrigin originOf(String owner) {
        if (application != null && application.test(owner)) {
            return CodeOrigin.APPLICATION;
        }
        CodeOrigin named = KnownCode.byName(owner).orElse(CodeOrigin.APPLICATION);
        return named == CodeOrigin.APPLICATION && application != null ? CodeOrigin.LIBRARY : named;
    }
}
