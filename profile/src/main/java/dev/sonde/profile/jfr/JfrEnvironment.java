package dev.sonde.profile.jfr;

import dev.sonde.profile.ProfileInfo;
import dev.sonde.wire.JvmFlags;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Collects what a recording says about the JVM and the machine. The first statement of each fact stands. */
final class JfrEnvironment {
    static final Set<String> EVENT_TYPES =
            Set.of("jdk.JVMInformation", "jdk.OSInformation", "jdk.CPUInformation", "jdk.GCHeapConfiguration");

    private static final Pattern JRE_VERSION = Pattern.compile("JRE \\(([^()]+)\\)");
    private static final Pattern CPU_BRAND = Pattern.compile("(?:Brand|model name\\s*): ([^,\\n]+)");
    private static final Pattern UNAME = Pattern.compile("uname: ?(\\S+ \\S+)");

    private final Map<String, String> facts = new TreeMap<>();

    Map<String, String> facts() {
        return new TreeMap<>(facts);
    }

    void add(Type event) {
        switch (event.name) {
            case "jdk.JVMInformation" -> {
                put(ProfileInfo.JDK, part(JRE_VERSION, event.text("jvmVersion")));
                put(ProfileInfo.JVM_FLAGS, JvmFlags.maskedLine(event.text("jvmArguments")));
                put(
                        ProfileInfo.JVM_START,
                        event.number("jvmStartTime") > 0 ? Long.toString(event.number("jvmStartTime")) : "");
                // The program's own arguments may hold secrets.
                put(ProfileInfo.MAIN, event.text("javaArguments").split(" ", 2)[0]);
            }
            case "jdk.OSInformation" -> put(ProfileInfo.OS, part(UNAME, event.text("osVersion")));
            case "jdk.CPUInformation" -> {
                Matcher brand = CPU_BRAND.matcher(event.text("description"));
                String plain = event.text("description").contains(":") ? "" : event.text("description");
                put(ProfileInfo.CPU_MODEL, brand.find() ? brand.group(1).strip() : plain);
                put(ProfileInfo.PROCESSORS, Long.toString(event.number("hwThreads")));
            }
            default -> put(ProfileInfo.MAX_HEAP_BYTES, Long.toString(event.number("maxSize")));
        }
    }

    void put(String key, String value) {
        if (!value.isEmpty()) {
            facts.putIfAbsent(key, value);
        }
    }

    private static String part(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(1) : text.lines().findFirst().orElse("");
    }
}
