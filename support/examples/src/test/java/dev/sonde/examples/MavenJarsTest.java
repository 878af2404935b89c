package dev.sonde.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.TargetException;
import dev.sonde.examples.MavenJars.Artifact;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenJarsTest {
    private static final Artifact SHOP = new Artifact("org.example", "shop", "1.0");

    @TempDir
    Path folder;

    @Test
    void aJarInTheFolderNeedsNoMaven() throws Exception {
        Path jar = Files.writeString(folder.resolve("shop-1.0.jar"), "jar");
        assertThat(new MavenJars(folder, folder.resolve("absent").toString()).fetch(SHOP))
                .isEqualTo(jar);
    }

    @Test
    void aMissingMavenIsNamed() {
        MavenJars jars = new MavenJars(folder, folder.resolve("absent").toString());
        assertThatThrownBy(() -> jars.fetch(SHOP))
                .isInstanceOf(TargetException.class)
                .hasMessageContainingAll("org.example:shop:1.0", "Install Maven");
    }

    @Test
    void aBrokenDownloadIsNotTakenForTheJar() throws Exception {
        MavenJars broken = withMaven("printf half > shop-1.0.jar; exit 1");
        assertThatThrownBy(() -> broken.fetch(SHOP))
                .isInstanceOf(TargetException.class)
                .hasMessageContaining("maven.log");
        assertThat(folder).isDirectoryContaining("glob:**maven.log").isDirectoryNotContaining("glob:**.part*");

        assertThat(withMaven("printf whole > shop-1.0.jar").fetch(SHOP)).hasContent("whole");
    }

    @Test
    void twoThatFetchTheSameJarAtOnceBothGetIt() throws Exception {
        // Each download ends only when both have begun.
        MavenJars jars = withMaven(
                "touch ../began$$; until [ $(ls ../began* | wc -l) = 2 ]; do sleep 0.05; done; printf whole > shop-1.0.jar");
        FutureTask<Path> other = new FutureTask<>(() -> jars.fetch(SHOP));
        new Thread(other).start();

        assertThat(jars.fetch(SHOP)).hasContent("whole").isEqualTo(other.get());
        assertThat(folder).isDirectoryNotContaining("glob:**.part*");
    }

    private MavenJars withMaven(String script) throws Exception {
        Path maven = Files.writeString(folder.resolve("mvn"), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwx------"));
        return new MavenJars(folder, maven.toString());
    }
}
