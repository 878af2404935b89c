package dev.sonde.agent.control;

import java.util.List;
import java.util.regex.Pattern;

/** Tells the JVM of a build tool from those that it starts, by its command line. */
final class BuildTools {
    private static final Pattern MAVEN = Pattern.compile(
            "org\\.codehaus\\.plexus\\.classworlds\\.launcher\\.Launcher|org\\.apache\\.maven\\.wrapper\\..*");

    /** The goals that run an application inside Maven's own JVM. */
    private static final Pattern IN_PROCESS =
            Pattern.compile("(exec|.*:exec-maven-plugin(:.*)?):java(@.*)?|.*(jetty|tomcat)[^ ]*:run.*");

    private static final Pattern FORKING = Pattern.compile(
            "(.*:)?(test|integration-test|package|verify|install|deploy|run|test-run|start|exec|dev)(@.*)?");

    /** Gradle's workers run tests, and so are not among these. */
    private static final Pattern OTHERS = Pattern.compile(
            "org\\.gradle\\.(launcher|wrapper)\\..*|org\\.mvndaemon\\..*|org\\.jetbrains\\.kotlin\\.daemon\\..*");

    private static final Pattern GRADLE_JAR =
            Pattern.compile("/gradle-(wrapper|launcher|gradle-cli-main)[-\\w.]*\\.jar( |$)");

    private BuildTools() {}

    /** Whether it only builds, and leaves running the application to another JVM. */
    static boolean onlyBuilds(String command) {
        List<String> words = List.of(command.split(" ", -1));
        if (MAVEN.matcher(words.get(0)).matches()) {
            return words.stream().anyMatch(FORKING.asMatchPredicate())
                    && words.stream().noneMatch(IN_PROCESS.asMatchPredicate());
        }
        return OTHERS.matcher(words.get(0)).matches()
                || GRADLE_JAR.matcher(command).find();
    }
}
