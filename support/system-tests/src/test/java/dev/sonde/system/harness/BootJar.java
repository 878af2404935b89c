package dev.sonde.system.harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Packs a subject as Spring Boot does, with its real loader: {@code Work} is a nested library, the rest the application. */
final class BootJar {
    private static final byte[] FOLDER = {};

    private BootJar() {}

    static synchronized Path assemble(Path classes, String mainClass) throws IOException {
        Path jar = classes.resolveSibling(classes.getFileName() + "-boot.jar");
        if (Files.exists(jar)) {
            return jar;
        }
        Map<String, byte[]> entries = new LinkedHashMap<>();
        String manifest = "Manifest-Version: 1.0\nMain-Class: org.springframework.boot.loader.launch.JarLauncher\n"
                + "Start-Class: " + mainClass + "\nSpring-Boot-Classes: BOOT-INF/classes/\n"
                + "Spring-Boot-Lib: BOOT-INF/lib/\n";
        entries.put("META-INF/MANIFEST.MF", manifest.getBytes(StandardCharsets.UTF_8));
        try (ZipFile loader =
                new ZipFile(SubjectClasses.serverJars("boot").get(0).toFile())) {
            for (ZipEntry entry : Collections.list(loader.entries())) {
                entries.putIfAbsent(
                        entry.getName(), loader.getInputStream(entry).readAllBytes());
            }
        }
        Stream.of("BOOT-INF/", "BOOT-INF/classes/", "BOOT-INF/classes/subjects/", "BOOT-INF/lib/")
                .forEach(name -> entries.put(name, FOLDER));
        Map<String, byte[]> library = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(classes.resolve("subjects"))) {
            for (Path file : files.toList()) {
                String name = "subjects/" + file.getFileName();
                if (name.startsWith("subjects/Work")) {
                    library.put(name, Files.readAllBytes(file));
                } else {
                    entries.put("BOOT-INF/classes/" + name, Files.readAllBytes(file));
                }
            }
        }
        entries.put("BOOT-INF/lib/work-1.0.jar", zip(library));
        return Files.write(jar, zip(entries));
    }

    /** Stores without compression, which the loader demands of nested jars. */
    private static byte[] zip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setMethod(ZipOutputStream.STORED);
            for (Map.Entry<String, byte[]> file : entries.entrySet()) {
                CRC32 checksum = new CRC32();
                checksum.update(file.getValue());
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setSize(file.getValue().length);
                entry.setCrc(checksum.getValue());
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
