package dev.sonde.system.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The servers of the package {@code subjects}. All serve the routes of {@code subjects.Routes}. */
public enum Subject {
    JDK("JdkServer", ""),
    /** Needs JDK 21 or later. */
    JDK_VIRTUAL("JdkServer", ""),
    TOMCAT_JAVAX("JavaxServer", "tomcat9"),
    TOMCAT_JAKARTA("JakartaServer", "tomcat11"),
    JETTY_9("Jetty9Server", "jetty9"),
    JETTY_12("Jetty12Server", "jetty12"),
    NETTY("NettyServer", "vertx"),
    VERTX("VertxServer", "vertx"),
    OWN_QUEUE("QueueServer", ""),
    RAW("RawServer", ""),
    SPRING_BOOT_JAR("JdkServer", "");

    private final String mainClass;
    private final String serverFolder;

    Subject(String simpleName, String serverFolder) {
        this.mainClass = "subjects." + simpleName;
        this.serverFolder = serverFolder;
    }

    /** The command that serves on {@code port}, under {@code -Xverify:all} and any further JVM options. */
    public List<String> command(Path java, int port, String... jvmOptions) throws IOException {
        List<String> command = new ArrayList<>(List.of(java.toString(), "-Xverify:all", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(jvmOptions));
        if (this == SPRING_BOOT_JAR) {
            Path classes = SubjectClasses.compile(mainClass, List.of());
            command.addAll(List.of("-jar", BootJar.assemble(classes, mainClass).toString()));
        } else {
            command.addAll(List.of("-cp", classPath(), mainClass));
        }
        command.add(Integer.toString(port));
        if (this == JDK_VIRTUAL) {
            command.add("--virtual");
        }
        return command;
    }

    /** Starts the server by itself, and returns when it listens. */
    public Child start(Path java, int port, String... jvmOptions) throws IOException, InterruptedException {
        return Child.serve(command(java, port, jvmOptions), port);
    }

    /** The subject's own classes in a folder, then the jars of its server. */
    public String classPath() throws IOException {
        List<Path> jars = serverFolder.isEmpty() ? List.of() : SubjectClasses.serverJars(serverFolder);
        List<Path> entries = new ArrayList<>(List.of(SubjectClasses.compile(mainClass, jars)));
        entries.addAll(jars);
        return SubjectClasses.join(entries);
    }
}
