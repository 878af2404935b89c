package dev.sonde.wire;

import java.util.regex.Pattern;

/** What the agent and the tool both tell from a class's binary name. */
public final class ClassNames {
    private static final Pattern PLATFORM = Pattern.compile(
            "(java|jdk|sun|com\\.sun\\.(?!jersey|xml|mail|faces|jna)\\w+|javax\\.(crypto|net|security|management|naming"
                    + "|sql|xml|swing|imageio|script|tools)|one\\.profiler|dev\\.sonde\\.(agent|api))\\..*");

    private ClassNames() {}

    /** Whether users cannot change it: it is the JDK's or Sonde's own, or with an empty name native code. */
    public static boolean isPlatform(String name) {
        return name.isEmpty() || PLATFORM.matcher(name).matches();
    }
}
