package dev.sonde.record.target;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs and addresses {@link StandIn}. */
final class StandIns {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private StandIns() {}

    /** The jar's name has what JAVA_TOOL_OPTIONS must quote. */
    static Path jar(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        for (String key : new String[] {"Main-Class", "Premain-Class", "Agent-Class"}) {
            manifest.getMainAttributes().putValue(key, StandIn.class.getName());
        }
        Path jar = folder.resolve("it's a \"stand in\".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream code = StandIn.class.getResourceAsStream("StandIn.class")) {
            out.putNextEntry(new JarEntry(StandIn.class.getName().replace('.', '/') + ".class"));
            code.transferTo(out);
        }
        return jar;
    }

    static URI freeUrl() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return url(socket.getLocalPort());
        }
    }

    static URI url(int port) {
        return URI.create("http://127.0.0.1:" + port);
    }

    static boolean isRunning(long pid) {
        return ProcessHandle.of(pid).filter(Proc::isRunning).isPresent();
    }
}
