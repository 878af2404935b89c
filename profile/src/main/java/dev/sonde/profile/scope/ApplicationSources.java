package dev.sonde.profile.scope;

import dev.sonde.wire.CodeOrigin;
import dev.sonde.wire.KnownCode;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells the application from its dependencies by code source. Folders of classes and the jar that was started are the
 * application; other jars, nested ones too, are dependencies. Where that jar has the dependencies merged into it, the
 * package has to decide.
 */
public final class ApplicationSources {
    private static final String DOMAIN = "(?:com|org|net|io|dev|de|ch|javax|jakarta)";

    /** A domain in the middle of a package name is where a shading tool put its prefix. */
    private static final Pattern RELOCATED = Pattern.compile("^(?!" + DOMAIN + "\\.).+\\." + DOMAIN
            + "\\.\\w+\\..*|.*\\.(?:shaded?|repackaged|relocated|thirdparty)\\..*");

    /** Who publishes a package; some domains are shared by many projects. */
    private static final Pattern PUBLISHER =
            Pattern.compile("^" + DOMAIN + "\\.(?:(?:apache|github|eclipse|google)\\.)?\\w+\\.");

    private final String main;
    private String mainSource = "";
    private String mainClass = "";

    /** Takes the main class or jar of the command line. */
    public ApplicationSources(String main) {
        this.main = main.substring(main.lastIndexOf('/') + 1);
    }

    /** Takes each class as it is loaded, to find the jar that was started. */
    public void notice(String className, String codeSource) {
        if (className.equals(main)) {
            mainSource = codeSource;
            mainClass = className;
        } else if (mainSource.isEmpty() && !main.isEmpty() && path(codeSource).endsWith("/" + main)) {
            mainSource = codeSource;
            mainClass = mainClassOf(path(codeSource));
        }
    }

    private static String path(String codeSource) {
        try {
            return URLDecoder.decode(codeSource.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return codeSource;
        }
    }

    private static String mainClassOf(String jar) {
        try (JarFile file = new JarFile(jar)) {
            Manifest manifest = Objects.requireNonNullElse(file.getManifest(), new Manifest());
            return Objects.requireNonNullElse(manifest.getMainAttributes().getValue("Main-Class"), "");
        } catch (IOException unreadable) {
            return "";
        }
    }

    public boolean isApplication(String className, String codeSource) {
        if (KnownCode.isAmongApplicationClasses(className, codeSource)) {
            return true;
        }
        if (codeSource.isEmpty()
                || !codeSource.equals(mainSource)
                || RELOCATED.matcher(className).matches()) {
            return false;
        }
        // A framework's launcher says nothing of who wrote the application.
        Matcher publisher = PUBLISHER.matcher(mainClass);
        boolean hasPublisher = publisher.find() && KnownCode.byName(mainClass).orElse(null) != CodeOrigin.FRAMEWORK;
        return switch (KnownCode.byName(className).orElse(CodeOrigin.APPLICATION)) {
            case APPLICATION -> !hasPublisher || className.startsWith(publisher.group());
            case LIBRARY -> hasPublisher && className.startsWith(publisher.group());
            case FRAMEWORK, JDK, NATIVE -> false;
        };
    }
}
