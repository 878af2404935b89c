package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.MavenJars;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** What all sides share: the JDK that they run on, a folder for their files, and a collector. */
record CostSetup(Checkout checkout, Path jdk, Path folder, URI collector) {
    Path jar(MavenJars.Artifact artifact) throws IOException, InterruptedException {
        return new MavenJars(checkout.cache("jars")).fetch(artifact);
    }

    String tool(String name) {
        return jdk.resolve("bin").resolve(name).toString();
    }
}
