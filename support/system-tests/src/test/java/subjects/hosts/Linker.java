package subjects.hosts;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * For each line that it reads, loads and verifies every class of the jars that it is given, in a new loader. It writes
 * how each fared into the file that the line names.
 */
public final class Linker {
    private Linker() {}

    public static void main(String[] jars) throws IOException {
        System.err.println("ready");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String file = in.readLine(); file != null && !file.isEmpty(); file = in.readLine()) {
            Files.write(Path.of(file), link(jars));
            System.gc();
            System.err.println("wrote " + file);
        }
    }

    public static List<String> link(String... jars) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String jar : jars) {
            urls.add(Path.of(jar).toUri().toURL());
        }
        List<String> outcomes = new ArrayList<>();
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            for (String jar : jars) {
                try (JarFile file = new JarFile(jar)) {
                    file.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.contains("-"))
                            .map(name ->
                                    name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                            .forEach(name -> outcomes.add(name + " " + outcome(name, loader)));
                }
            }
        }
        return outcomes;
    }

    /** The JVM links a class, and so verifies it, before it lists its methods. */
    private static String outcome(String name, ClassLoader loader) {
        try {
            return "has " + Class.forName(name, false, loader).getDeclaredMethods().length;
        } catch (ClassNotFoundException | LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }
}
