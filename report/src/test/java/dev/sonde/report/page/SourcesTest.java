package dev.sonde.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sonde.common.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
    @TempDir
    Path folder;

    private void write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
    }

    private static String text(Sources.Found found, String className) {
        return found.files().get(found.indexByClass().get(className)).text();
    }

    @Test
    void findsClassesInProjectsAndJarsByTheirPackage() throws IOException {
        write("project/a/src/main/java/shop/Cart.java", "shop's cart");
        write("project/b/src/main/java/bank/Cart.java", "bank's cart");
        write("project/kotlin/Extras.kt", "package shop.extra\r\n");
        Path jar = folder.resolve("lib-sources.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry("lib/Parser.java"));
            out.write("parser".getBytes(UTF_8));
        }
        try (Sources sources = new Sources(List.of(folder.resolve("project"), jar))) {
            Sources.Found found = sources.find(
                    List.of("shop.Cart$Line", "shop.extra.ExtrasKt", "lib.Parser", "other.Cart"),
                    Map.of("shop.extra.ExtrasKt", "Extras.kt"));

            assertThat(text(found, "shop.Cart$Line")).isEqualTo("shop's cart");
            assertThat(text(found, "shop.extra.ExtrasKt")).startsWith("package shop.extra");
            assertThat(text(found, "lib.Parser")).isEqualTo("parser");
            assertThat(found.indexByClass()).doesNotContainKey("other.Cart");
        }
    }

    @Test
    void aProfileReachesNoFileOutsideTheSources() throws IOException {
        write("Secret.java", "secret");
        write("project/keys.txt", "secret");
        Files.createSymbolicLink(folder.resolve("project/Link.java"), folder.resolve("Secret.java"));
        try (Sources sources = new Sources(List.of(folder.resolve("project")))) {
            Sources.Found found =
                    sources.find(List.of("A", "B", "Link"), Map.of("A", "../Secret.java", "B", "keys.txt"));

            assertThat(found.files()).isEmpty();
            assertThat(found.warnings()).singleElement().asString().contains("no class");
        }
    }

    @Test
    void whatIsNoFolderOrJarIsRefused() throws IOException {
        write("Cart.java", "");
        for (String name : List.of("Cart.java", "absent")) {
            assertThatExceptionOfType(InputException.class)
                    .isThrownBy(() -> new Sources(List.of(folder.resolve(name))))
                    .withMessageContaining("no folder or jar");
        }
    }
}
