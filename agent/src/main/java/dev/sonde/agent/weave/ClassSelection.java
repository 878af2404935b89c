package dev.sonde.agent.weave;

import dev.sonde.wire.Packages;
import dev.sonde.wire.Protocol;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which classes a plan includes. Names are in internal form, with slashes. */
final class ClassSelection {
    /** Probes and hooks run on these modules, so a counter in them would call itself. */
    private static final Set<String> UNDER_THE_PROBES =
            Set.of("java.base", "java.instrument", "java.management", "jdk.management", "jdk.jfr");

    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private final Packages packages;

    ClassSelection(List<String> includes) {
        packages = new Packages(includes);
    }

    static boolean isAgent(@Nullable ClassLoader loader, String name) {
        return loader == ClassSelection.class.getClassLoader()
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
        return packages.isEmpty() ? !ofJdk : packages.contains(name) && !isUnderTheProbes(module);
    }

    static boolean isUnderTheProbes(Module module) {
        return module.isNamed() && UNDER_THE_PROBES.contains(module.getName());
    }
}
