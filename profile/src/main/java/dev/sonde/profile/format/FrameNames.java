package dev.sonde.profile.format;

import dev.sonde.profile.Method;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises Java methods in the ways that profilers spell them. Any other name is kept whole, as native code. */
final class FrameNames {
    /** A class file's names are no longer. */
    private static final int MAX_JAVA_LENGTH = 0xffff;

    private static final String CLASS = "[\\p{L}\\p{N}_$./+]";

    /** {@code Ljava/lang/String;::hashCode} from perf-map-agent. FlameGraph's scripts make a colon of the semicolon. */
    private static final Pattern PERF_MAP =
            Pattern.compile("(?:L(" + CLASS + "++);|(?:L(?=\\w++/))?(" + CLASS + "++):)::([^(]++)(\\(.*)?");

    /** {@code java/lang/String.hashCode}, or {@code int java.lang.String.hashCode()} as the JDK's perf map has it. */
    private static final Pattern DOTTED = Pattern.compile("(?:[\\w$.\\[\\]/]++ (?=[^(]++\\())?(" + CLASS
            + "+)\\.([\\p{L}_$<][\\p{L}\\p{N}_$<>-]*+)(\\([^()]*+\\)\\S*+)?");

    private static final Pattern DESCRIPTOR = Pattern.compile("\\([^ ,.]*\\)[^ ,.]+");
    private static final Pattern HIDDEN_SUFFIX = Pattern.compile("[./+](0x\\p{XDigit}++|\\d++)");

    private FrameNames() {}

    /** With {@code knownJava}, the source has said that it is Java, so a class need not look like one. */
    static Method method(String text, boolean knownJava) {
        if (text.length() > MAX_JAVA_LENGTH) {
            return Method.ofNative(text);
        }
        Matcher perf = PERF_MAP.matcher(text);
        if (perf.matches()) {
            String owner = perf.group(1) == null ? perf.group(2) : perf.group(1);
            return Method.ofJava(owner, perf.group(3), descriptor(perf.group(4)));
        }
        Matcher dotted = DOTTED.matcher(text);
        if (dotted.matches() && (knownJava || looksLikeClass(dotted.group(1)))) {
            return Method.ofJava(dotted.group(1), dotted.group(2), descriptor(dotted.group(3)));
        }
        return Method.ofNative(text);
    }

    /**
     * Rules out names such as Go's {@code runtime.mallocgc} and {@code net/http.HandlerFunc.ServeHTTP}, and {@code
     * libjvm.so}.
     */
    private static boolean looksLikeClass(String owner) {
        String name = HIDDEN_SUFFIX.matcher(owner).replaceAll("");
        if (name.startsWith("/") || (name.contains("/") && name.contains("."))) {
            return false;
        }
        String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('/')) + 1);
        return !simple.isEmpty() && (Character.isUpperCase(simple.charAt(0)) || simple.contains("$"));
    }

    private static String descriptor(@Nullable String parameters) {
        return parameters != null && DESCRIPTOR.matcher(parameters).matches() ? parameters : "";
    }
}
