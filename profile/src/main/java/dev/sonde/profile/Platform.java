package dev.sonde.profile;

import dev.sonde.wire.ClassNames;

/** Tells, by name alone, the code that users cannot change: the JDK's, native code, and Sonde's own. */
public final class Platform {
    private Platform() {}

    public static boolean contains(Method method) {
        return ClassNames.isPlatform(method.owner());
    }
}
