package dev.sonde.core.profile;

import java.util.regex.Pattern;

/** Tells, by name alone, the code that users cannot change: the JDK's, native code, and Sonde's own. */
public final class Platform {
    private static final Pattern CLASSES = Pattern.compile(
            "(java|jdk|sun|com\\.sun\\.(?!jersey|xml|mail|faces|jna)\\w+|javax\\.(crypto|net|security|management|naming"
                    + "|sql|xml|swing|imageio|script|tools)|one\\.profiler|dev\\.sonde\\.(agent|api))\\..*");

    private Platform() {}

    public static boolean contains(Method method) {
        return method.owner().isEmpty() || CLASSES.matcher(method.owner()).matches();
    }
}
