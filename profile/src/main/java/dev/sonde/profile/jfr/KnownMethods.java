package dev.sonde.profile.jfr;

import dev.sonde.profile.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the chunks of a recording the same {@link Method} instances, so that what follows works once for each. */
final class KnownMethods {
    private static final int MAX_METHODS = 1 << 16;

    private final Map<List<String>, Method> bySpelling = new HashMap<>();

    Method get(String className, String name, String signature) {
        List<String> spelling = List.of(className, name, signature);
        Method method = bySpelling.get(spelling);
        if (method == null) {
            if (bySpelling.size() >= MAX_METHODS) {
                bySpelling.clear();
            }
            // async-profiler gives a native function its library as the class, and this signature.
            method = className.isEmpty() || signature.equals("()L;")
                    ? Method.ofNative(name)
                    : Method.ofJava(className, name, signature);
            bySpelling.put(spelling, method);
        }
        return method;
    }
}
