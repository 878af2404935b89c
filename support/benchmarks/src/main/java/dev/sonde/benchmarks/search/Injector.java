package dev.sonde.benchmarks.search;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.sonde.profile.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;

/** Puts the {@link DelayAgent} into a JVM, and switches its delays. Its files go into the folder. */
record Injector(Path folder) {
    /** The flag with which a JVM can later delay any of these methods. */
    String jvmFlag(List<Method> methods) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.putValue("Premain-Class", DelayAgent.class.getName());
        attributes.putValue("Agent-Class", DelayAgent.class.getName());
        attributes.put(Attributes.Name.CLASS_PATH, location(DelayAgent.class) + " " + location(ClassReader.class));
        new JarOutputStream(Files.newOutputStream(jar()), manifest).close();
        Path list = Files.write(
                folder.resolve("rewritten.txt"),
                methods.stream().map(Injector::key).toList());
        return "-javaagent:" + jar() + "=" + list;
    }

    /** Ends all other delays. The methods' classes must have been loaded. */
    void set(long pid, Delays delays) throws IOException {
        String nanos = Long.toString(Math.round(delays.millis() * 1e6));
        List<String> lines = new ArrayList<>(List.of(nanos));
        delays.methods().forEach(method -> lines.add(key(method)));
        Properties properties = load(pid, Files.write(folder.resolve("delayed.txt"), lines));
        for (Method method : delays.methods()) {
            if (!nanos.equals(properties.getProperty(DelayAgent.PROPERTY + key(method)))) {
                throw new IllegalStateException("No delay could be put into " + key(method) + ".");
            }
        }
    }

    private Properties load(long pid, Path argument) throws IOException {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                jvm.loadAgent(jar().toString(), argument.toString());
                return jvm.getSystemProperties();
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException e) {
            throw new IOException("Cannot switch the delays of JVM " + pid + ".", e);
        }
    }

    private Path jar() {
        return folder.resolve("delay-agent.jar");
    }

    private static String key(Method method) {
        return method.qualifiedName() + method.signature();
    }

    private static String location(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }
}
