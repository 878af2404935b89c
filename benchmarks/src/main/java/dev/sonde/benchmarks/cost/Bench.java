package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.io.IOException;
import dev.sonde.examples.MavenJars;
import java.nio.file.Path;
import java.net.URI;

/** What all sides share: the JDK that they run on, a folder for their files, and a collector. */
record Bench(Checkout checkout, Path jdk, Path folder, URI collector) {
    Path jar(MavenJars.Artifact artifact) throws IOException, InterruptedException {
        return new MavenJars(checkout.cache("jars")).fetch(artifact);
    }

    String tool(String name) {
        return jdk.resolve("bin").resolve(name).toString();
    }
}
