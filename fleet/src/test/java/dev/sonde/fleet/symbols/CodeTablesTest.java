package dev.sonde.fleet.symbols;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.fleet.Made;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeTablesTest {
    private static final CodeHash KEYED = new CodeHash("sixteen characters");

    @TempDir
    Path folder;

    private static byte[] zip(String name, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (java.util.zip.ZipOutputStream zip = new java.util.zip.ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(name));
            zip.write(content);
            zip.putNextEntry(new ZipEntry("Broken.class"));
            zip.write(new byte[3]);
        }
        return bytes.toByteArray();
    }

    @Test
    void aLibraryInsideAnExecutableJarIsNamed() throws IOException {
        Path jar = Files.writeString(folder.resolve("app.jar"), "#!/bin/sh\n");
        try (InputStream own = Made.class.getResourceAsStream("Made.class")) {
            Files.write(
                    jar,
                    zip("BOOT-INF/lib/made.jar", zip("Made.class", own.readAllBytes())),
                    StandardOpenOption.APPEND);
        }
        CodeTables tables = new CodeTables(KEYED, owner -> true);

        tables.add(jar);

        assertThat(tables.parts("shop", "1").get(0).getMethodsList())
                .filteredOn(method -> method.getName().equals("endGroup"))
                .allMatch(method -> method.getFile().equals("Made.java") && method.getLine() > 1)
                .extracting(FleetWire.Method::getId, FleetWire.Method::getProbed)
                .containsExactly(
                        tuple(KEYED.ofMethod(Made.class.getName(), "endGroup", "()V"), true),
                        tuple(KEYED.ofMethod(Made.class.getName(), "endGroup", ""), false));
        assertThat(tables.unreadable()).hasSize(2);
    }

    @Test
    void whatHoldsNoClassesIsRefused() throws IOException {
        CodeTables tables = new CodeTables(KEYED, owner -> true);
        Path text = Files.writeString(folder.resolve("notes.txt"), "notes");

        assertThatThrownBy(() -> tables.add(text)).hasMessageContaining("is not a whole jar");
        assertThatThrownBy(() -> tables.add(folder)).hasMessageContaining("holds no classes");
    }
}
