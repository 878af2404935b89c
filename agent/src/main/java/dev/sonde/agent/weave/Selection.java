package dev.sonde.agent.weave;

import dev.sonde.wire.Protocol;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which classes a plan includes. Names are in internal form, with slashes. */
final class Selection {
    /** Probes and hooks run on these modules, so a counter in them would call itself. */
    private static final Set<String> UNDER_THE_PROBES =
            Set.of("java.base", "java.instrument", "java.management", "jdk.management", "jdk.jfr");

    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private final String[] prefixes;

    Selection(List<String> includes) {
        prefixes = includes.stream()
                .map(name -> name.strip().replace('.', '/').replaceFirst("[/*]+$", ""))
                .toArray(String[]::new);
    }

    static boolean isAgent(@Nullable ClassLoader loader, String name) {
        return loader == Selection.class.getClassLoader()
                || name.equals("dev/sonde/agent/Agent")
                || name.equals(Protocol.METHOD_SERVER);
    }

    static boolean isJdk(@Nullable ClassLoader loader, Module module, String name) {
        String moduleName = module.getName();
        return loader == null
                || loader == PLATFORM
                || (moduleName != null && moduleName.startsWith("jdk."))
                || name.startsWith("jdk/internal/")
                || name.startsWith("sun/reflect/")
                || name.startsWith("com/sun/proxy/");
    }

    boolean includes(Module module, String name, boolean ofJdk) {
        if (prefixes.length == 0) {
            return !ofJdk;
        }
        for (String prefix : prefixes) {
            if (name.startsWith(prefix) && endsName(name, prefix.length())) {
                return !isUnderTheProbes(module);
            }
        }
        return false;
    }

    static boolean isUnderTheProbes(Module module) {
        return module.isNamed() && UNDER_THE_PROBES.contains(module.getName());
    }

    private static boolean endsName(String name, int at) {
        return at == name.length() || name.charAt(at) == '/' || name.charAt(at) == '$';
    }
}
