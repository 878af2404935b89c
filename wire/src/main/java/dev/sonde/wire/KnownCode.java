package dev.sonde.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What one class's name or code source says about whose it is. The agent chooses a statement's calling line by these
 * rules, and the tool's {@code CodeScope} builds on them. The packages are listed in {@code known-packages.txt}.
 */
public final class KnownCode {
    private static final Map<String, CodeOrigin> PACKAGES = readPackages();

    /** Proxies and the classes of lambdas. Scala's and Kotlin's own classes have a small letter after their "$$". */
    private static final Pattern GENERATED = Pattern.compile("\\$\\$[A-Z_]|\\$HibernateProxy|\\$Proxy\\d*$");

    private KnownCode() {}

    /** Empty for a class that is neither the JDK's, nor generated, nor in a listed package. */
    public static Optional<CodeOrigin> byName(String className) {
        if (ClassNames.isPlatform(className)) {
            return Optional.of(className.isEmpty() ? CodeOrigin.NATIVE : CodeOrigin.JDK);
        }
        if (isGenerated(className)) {
            return Optional.of(CodeOrigin.FRAMEWORK);
        }
        for (int end = className.lastIndexOf('.'); end > 0; end = className.lastIndexOf('.', end - 1)) {
            CodeOrigin listed = PACKAGES.get(className.substring(0, end));
            if (listed != null) {
                return Optional.of(listed);
            }
        }
        return Optional.empty();
    }

    /** Whether the class was made at run time, and so has no source to change. */
    public static boolean isGenerated(String className) {
        return GENERATED.matcher(className).find();
    }

    /**
     * Whether the class comes from where builds put the application's own classes: a folder, a source file, or the
     * classes of a Spring Boot jar or a war. Its name then does not matter, unless it is one that no application has.
     *
     * @param codeSource the path of the URL that it was loaded from
     */
    public static boolean isAmongApplicationClasses(String className, String codeSource) {
        boolean place = codeSource.contains("BOOT-INF/classes")
                || codeSource.contains("WEB-INF/classes")
                || codeSource.endsWith(".java")
                || (codeSource.endsWith("/") && !codeSource.endsWith("!/") && !codeSource.contains("-INF/lib/"));
        return place
                && !ClassNames.isPlatform(className)
                && !isGenerated(className)
                && !className.startsWith("org.springframework.boot.loader.");
    }

    private static Map<String, CodeOrigin> readPackages() {
        Map<String, CodeOrigin> packages = new HashMap<>();
        try (InputStream in = Objects.requireNonNull(KnownCode.class.getResourceAsStream("known-packages.txt"))) {
            CodeOrigin section = CodeOrigin.FRAMEWORK;
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("[")) {
                    section = CodeOrigin.valueOf(
                            line.substring(1, line.length() - 1).toUpperCase(Locale.ROOT));
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    packages.put(line, section);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packages;
    }
}
